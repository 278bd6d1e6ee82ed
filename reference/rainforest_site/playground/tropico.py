"""Tropico in the playground: its controller and its score pad."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import evolve

from rainforest import tropico
from rainforest._io.values import Json, Object, boolean, get, optional
from rainforest.tropico import Answer, Game, Question
from rainforest.tropico._deck import KINDS
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._pictures import view_svg
from rainforest.tropico._plugin import PLUGIN
from rainforest_site.playground.controller import (
    Controller,
    button,
    event_sentences,
    read_count,
    sentence,
    with_names,
)
from rainforest_spec.clause import Event
from rainforest_spec.tropico import ending
from rainforest_spec.tropico.events import Agreed, Answered, Asked, Checked, Opened, Revealed
from rainforest_spec.tropico.questions import AS_MANY, POSITION_FROM, offered_answers
from rainforest_spec.wording import Phrase, Word, Wording, joined, players_named


def score_pad(
    names: Sequence[str], cards: Sequence[Json], pile_is_empty: bool, rulings: tropico.Rulings
) -> Object:
    """Return JSON with the scores, the winners if any, and sentences that explain them.

    `cards` has the number of cards that each player has won, as typed into the page.
    """
    terms = with_names(FORMATTER, names)
    readings = tropico.new_game(len(names), rulings=rulings)._state.setup.rulings
    scores = tuple(
        read_count(cards[seat], f"cards-{seat}", name) for seat, name in enumerate(terms.names)
    )
    winners, events = ending.result(scores, () if pile_is_empty else (0,), readings)
    lines = event_sentences(events, terms) or [
        sentence("Nobody has won yet.", "tropico.end.five-cards")
    ]
    return {"scores": scores, "winners": winners or (), "sums": [], "lines": lines}


# The ruling that settles what a kind of question means.
_RULINGS = {"as_many": AS_MANY, "color_at": POSITION_FROM, "animal_at": POSITION_FROM}


class _HiddenQuestion(Question):
    """Stands in for the question in the picture while the animals are being shown."""

    def __phrase__(self) -> Phrase:
        return Phrase("The question comes when you go on.")


def _has_event(game: Game, *kinds: type[Event]) -> bool:
    """Return True if the game's last move caused an event of one of these kinds."""
    return any(isinstance(event, kinds) for event in game.events)


def _brief_wording(event: Event) -> Wording:
    """Return an event's text. The event that marks answers is shortened to the right answer."""
    if not isinstance(event, Checked):
        return event
    if event.right:
        return Phrase("The right answer is {}.", Word(event.right))
    return "No answer is right."


class TropicoController(Controller[Game, Answer]):
    """Runs Tropico. Each question has two stages: showing the cards, and then answering.

    With several people, each in turn takes the screen, chooses an answer and seals it. After the
    last answer, nothing is shown until everybody is back at the screen.

    Attributes:
        showing: True while the opening, an agreement or a check is shown, or is about to be.
        gathering: True while the answers stay hidden until everybody is looking.
        holder: The seat of the person who has taken the screen.
        chosen: The answer that the holder has picked and not yet sealed.
    """

    plugin = PLUGIN
    default_bot = "forgetful"
    scoring_rulings = ("empty_pile",)
    commands: ClassVar = {"score-tropico": score_pad}

    def __init__(self, start: Game, actions: Sequence[Answer], seed: int) -> None:
        super().__init__(start, actions, seed)
        self.holder: int | None = None
        self.chosen: str | None = None
        self.showing, self.gathering = self._has_cards_to_show, False

    @property
    def _has_cards_to_show(self) -> bool:
        """True if the last move opened the game, turned the answers over or ended the game."""
        return self.game.is_over or _has_event(self.game, Opened, Revealed)

    @property
    def _is_shared(self) -> bool:
        """True if several people share the screen."""
        return len(self.people) > 1

    @property
    def bot_due(self) -> int | None:
        return None if self.showing else super().bot_due

    @property
    def has_ended(self) -> bool:
        return self.game.is_over and not self.gathering

    def set_players(self, names: Sequence[str], bots: Sequence[str]) -> None:
        super().set_players(names, bots)
        self.holder = self.chosen = None

    def play(self, action: Answer) -> None:
        super().play(action)
        self.showing = self._has_cards_to_show
        self.gathering = self.showing and self._is_shared
        self.holder = self.chosen = None

    def click(self, choice: Json) -> Object:
        # A press that belongs to another stage does nothing, however it got here.
        buttons = self._controls()
        offered = [*buttons["buttons"], *buttons.get("other_buttons", ())]
        if choice not in [each["choice"] for each in offered]:
            return {}
        refused: Object = {}
        match choice["type"]:
            case "gather":
                self.gathering = False
            case "cover":
                self.showing = False
            case "hold":
                self.holder = self.person
            case "choose":
                self.chosen = choice["answer"]
            case "seal" if self.chosen:
                self.play(Answer(self.person, self.chosen))
            case "answer":
                refused = self.try_action(Answer(self.person, choice["answer"]))
        # There are no turns, so nobody should have to wait for a bot.
        self.move_bots(at_once=True)
        return refused

    def rewind(self, index: int) -> str:
        seen = self.games[index + 1 : -1] if self.gathering else self.games[index + 1 :]
        if any(_has_event(game, Revealed) for game in seen):
            # All the answers to that question have been seen, so none of them can stay sealed.
            while index and not _has_event(self.games[index], Asked):
                index -= 1
            said = "The last question is asked again."
        else:
            said = (
                f"{self.formatter.names[self.game.actions[index].player]}'s answer is taken back."
            )
        super().rewind(index)
        self.showing = self.gathering = False
        self.holder = self.chosen = None
        self.move_bots(at_once=True)
        return said

    def stage(self) -> Object:
        return {"showing": self.showing, "gathering": self.gathering}

    def restore_stage(self, stage: Object) -> None:
        self.showing = self.game.is_over or (
            get(stage, "showing", boolean) and self._has_cards_to_show
        )
        gathering = optional(stage, "gathering", False, boolean)
        self.gathering = gathering and self.showing and _has_event(self.game, Revealed)

    def game_screen(self) -> Object:
        return {
            "picture": self._picture(),
            "news": [self.formatter.say(each) for each in self._news()],
            # The history names the covered animals, so it is hidden until the end.
            "history": self.history() if self.has_ended else [],
            **self._controls(),
        }

    def _picture(self) -> str:
        """Return the table's SVG, hiding the answers or question that may not be seen yet."""
        game = self.games[-2] if self.gathering else self.game
        view = game.view(None)
        shown = game.events if self.showing and not self.gathering else ()
        if self.gathering:
            view = evolve(view, answered=(*view.answered, *view.waiting), waiting=())
        elif self.showing and not game.is_over:
            view = evolve(view, question=_HiddenQuestion(""), offered=())
        position_from = game.rulings["position_from"]
        return view_svg(view, events=shown, position_from=position_from, terms=self.formatter)

    def _news(self) -> list[Wording]:
        """Return sentences on what has just happened, without what may not be seen yet."""
        if self.gathering:
            return ["Everybody has answered."]
        if not self.showing:
            answered = self.game.view(0).answered
            return [Phrase("Answered so far: {}.", players_named(answered))] if answered else []
        # The picture has the answers. The last event is the next question or the result, and the
        # prompt has those.
        events = (
            each for each in self.game.events[:-1] if not isinstance(each, Answered | Revealed)
        )
        return [joined(" ", [_brief_wording(event) for event in events])]

    def _controls(self) -> Object:
        """Return a dict with the `prompt` and `buttons` that the page should show now."""
        if self.gathering:
            return _one_button(
                "Put the screen where all can see it.", "Turn the answers over", "gather"
            )
        if self.game.is_over or self.bot_due is not None:
            return {"prompt": "", "buttons": []}
        if self.showing and _has_event(self.game, Agreed):
            return _one_button("Remember the new animal.", "Go on", "cover")
        if self.showing:
            return _one_button("Remember the animals, in order.", "Cover them and go on", "cover")
        if self._is_shared and self.holder != self.person:
            name = self.formatter.names[self.person]
            prompt = f"Pass the screen to {name}. Everybody else, look away."
            return _one_button(prompt, f"I am {name}", "hold")
        return self._answer_controls()

    def _answer_controls(self) -> Object:
        """Return a dict with the question as `prompt`, and `buttons` for its answers.

        `other_buttons` has the Answer card's other words, which the rules refuse.
        """
        view, words = self.game.view(self.person), self.game._state.setup.answer_card
        every = (word for kind in KINDS for word in offered_answers(Question(kind), words))
        others = [word for word in dict.fromkeys(every) if word not in view.offered]
        prompt = f"{self.formatter.names[self.person]}: {view.question}"
        if view.question and (ruling := _RULINGS.get(view.question.kind)):
            prompt += f" {ruling.readings[self.game._state.setup.rulings[ruling.name]]}"
        return {
            "prompt": prompt,
            "buttons": self._answer_buttons(view.offered),
            "other_buttons": [button(w, {"type": "answer", "answer": w}, False) for w in others],
        }

    def _answer_buttons(self, offered: Sequence[str]) -> list[Object]:
        """Return a button for each offered answer, and one to confirm if the screen is shared."""
        if not self._is_shared:
            return [button(word, {"type": "answer", "answer": word}) for word in offered]
        # Sealing is a press of its own, so that no pointer is left resting on the answer.
        choices = [
            button(word, {"type": "choose", "answer": word}, pressed=word == self.chosen)
            for word in offered
        ]
        return [*choices, button("Seal my answer", {"type": "seal"}, disabled=not self.chosen)]


def _one_button(prompt: str, label: str, kind: str) -> Object:
    """Return a dict with the `prompt` and one button, whose click has the type `kind`."""
    return {"prompt": prompt, "buttons": [button(label, {"type": kind})]}
