"""Tropico in the playground: the cards, and the score pad."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from attrs import evolve

from rainforest import tropico
from rainforest._io.values import Json, Object, boolean, get, optional
from rainforest._plugin import GamePlugin
from rainforest.tropico import Answer, Game, Question
from rainforest.tropico._deck import KINDS
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._pictures import svg
from rainforest_site.playground.table import Table, button
from rainforest_site.playground.telling import formatter_of, line, read_count, told
from rainforest_spec.clause import Event
from rainforest_spec.tropico import ending
from rainforest_spec.tropico.events import Agreed, Answered, Asked, Checked, Opened, Revealed
from rainforest_spec.tropico.questions import AS_MANY, POSITION_FROM, offered_answers
from rainforest_spec.wording import Phrase, Word, Wording, joined, players_named


def score_pad(
    names: Sequence[str], cards: Sequence[Json], pile_is_empty: bool, rulings: Mapping[str, str]
) -> Object:
    """The result, or why there is none yet, given the cards that each player has won."""
    terms = formatter_of(FORMATTER, names)
    readings = tropico.new_game(len(names), rulings=rulings).rulings
    scores = tuple(
        read_count(cards[seat], f"cards-{seat}", name) for seat, name in enumerate(terms.names)
    )
    winners, events = ending.result(scores, () if pile_is_empty else (0,), readings)
    lines = told(events, terms) or [line("Nobody has won yet.", "tropico.end.five-cards")]
    return {"scores": scores, "winners": winners or (), "working": [], "lines": lines}


# The ruling that settles what a kind of question means.
_RULINGS = {"as_many": AS_MANY, "color_at": POSITION_FROM, "animal_at": POSITION_FROM}


class _NotYet(Question):
    """Takes the question's place in the picture, for as long as animals are on show."""

    def __phrase__(self) -> Phrase:
        return Phrase("The question comes when you go on.")


def _has(game: Game, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in game.events)


def _briefly(event: Event) -> Wording:
    """An event without the list of cards, which the picture has."""
    if not isinstance(event, Checked):
        return event
    if event.right:
        return Phrase("The right answer is {}.", Word(event.right))
    return "No answer is right."


class TropicoTable(Table[Game]):
    """A question goes through stages: showing what led to it, and then answering.

    With several people, each is handed the screen, chooses an answer and seals it. After the last
    of them, all are gathered before anything is shown.

    Attributes:
        showing: Whether the opening, an agreement or a check is on show, or is about to be.
        gathering: Whether it is kept back until everybody is looking.
        holder: The person who has said that the screen is theirs.
        chosen: The answer that the holder has picked, and not yet sealed.
    """

    usual_bot = "forgetful"
    rulings_that_score = ("empty_pile",)
    commands: ClassVar = {"score-tropico": score_pad}

    def __init__(
        self, plugin: GamePlugin, start: Game, actions: Sequence[Answer], seed: int
    ) -> None:
        super().__init__(plugin, start, actions, seed)
        self.holder: int | None = None
        self.chosen: str | None = None
        self.showing, self.gathering = self._has_news, False

    @property
    def _has_news(self) -> bool:
        return self.game.is_over or _has(self.game, Opened, Revealed)

    @property
    def _is_shared(self) -> bool:
        return len(self.people) > 1

    @property
    def bot_due(self) -> int | None:
        return None if self.showing else super().bot_due

    @property
    def has_ended(self) -> bool:
        return self.game.is_over and not self.gathering

    def seat(self, names: Sequence[str], bots: Sequence[str]) -> None:
        super().seat(names, bots)
        self.holder = self.chosen = None

    def play(self, action: Answer) -> None:
        super().play(action)
        self.showing = self._has_news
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
                refused = self.attempt(Answer(self.person, choice["answer"]))
        # There are no turns, so nobody should have to wait for a bot.
        self.advance(at_once=True)
        return refused

    def go_back(self, index: int) -> str:
        seen = self.games[index + 1 : -1] if self.gathering else self.games[index + 1 :]
        if any(_has(game, Revealed) for game in seen):
            # All the answers to that question have been seen, so none of them can stay sealed.
            while index and not _has(self.games[index], Asked):
                index -= 1
            said = "The last question is asked again."
        else:
            said = (
                f"{self.formatter.names[self.game.actions[index].player]}'s answer is taken back."
            )
        super().go_back(index)
        self.showing = self.gathering = False
        self.holder = self.chosen = None
        self.advance(at_once=True)
        return said

    def memory(self) -> Object:
        return {"showing": self.showing, "gathering": self.gathering}

    def recall(self, memory: Object) -> None:
        self.showing = self.game.is_over or (get(memory, "showing", boolean) and self._has_news)
        gathering = optional(memory, "gathering", False, boolean)
        self.gathering = gathering and self.showing and _has(self.game, Revealed)

    def own_scene(self) -> Object:
        return {
            "picture": self._picture(),
            "news": [self.formatter.say(each) for each in self._news()],
            # The past tells of the covered animals, so it is kept back until the end.
            "history": self.history() if self.has_ended else [],
            **self._controls(),
        }

    def _picture(self) -> str:
        game = self.games[-2] if self.gathering else self.game
        view, shown = game.view(0), game.events if self.showing and not self.gathering else ()
        if self.gathering:
            view = evolve(view, answered=(*view.answered, *view.waiting), waiting=())
        elif self.showing and not game.is_over:
            view = evolve(view, question=_NotYet(""), offered=())
        counted = game.rulings[POSITION_FROM.name]
        return svg(
            view, game.scores, game.winners, events=shown, terms=self.formatter, counted=counted
        )

    def _news(self) -> list[Wording]:
        if self.gathering:
            return ["Everybody has answered."]
        if not self.showing:
            answered = self.game.view(0).answered
            return [Phrase("Answered so far: {}.", players_named(answered))] if answered else []
        # The picture has the answers. The last event is the next question or the result, and the
        # prompt has those.
        told = (each for each in self.game.events[:-1] if not isinstance(each, Answered | Revealed))
        return [joined(" ", [_briefly(event) for event in told])]

    def _controls(self) -> Object:
        if self.gathering:
            return _stage("Put the screen where all can see it.", "Turn the answers over", "gather")
        if self.game.is_over or self.bot_due is not None:
            return {"prompt": "", "buttons": []}
        if self.showing and _has(self.game, Agreed):
            return _stage("Remember the new animal.", "Go on", "cover")
        if self.showing:
            return _stage("Remember the animals, in order.", "Cover them and go on", "cover")
        if self._is_shared and self.holder != self.person:
            name = self.formatter.names[self.person]
            prompt = f"Pass the screen to {name}. Everybody else, look away."
            return _stage(prompt, f"I am {name}", "hold")
        return self._answering()

    def _answering(self) -> Object:
        view, words = self.game.view(self.person), self.game._state.setup.answer_card
        every = (word for kind in KINDS for word in offered_answers(Question(kind), words))
        others = [word for word in dict.fromkeys(every) if word not in view.offered]
        prompt = f"{self.formatter.names[self.person]}: {view.question}"
        if view.question and (ruling := _RULINGS.get(view.question.kind)):
            prompt += f" {ruling.readings[self.game.rulings[ruling.name]]}"
        return {
            "prompt": prompt,
            "buttons": self._answer_buttons(view.offered),
            "other_buttons": [button(w, {"type": "answer", "answer": w}, False) for w in others],
        }

    def _answer_buttons(self, offered: Sequence[str]) -> list[Object]:
        if not self._is_shared:
            return [button(word, {"type": "answer", "answer": word}) for word in offered]
        # Sealing is a press of its own, so that no pointer is left resting on the answer.
        choices = [
            button(word, {"type": "choose", "answer": word}, pressed=word == self.chosen)
            for word in offered
        ]
        return [*choices, button("Seal my answer", {"type": "seal"}, waits=not self.chosen)]


def _stage(prompt: str, label: str, kind: str) -> Object:
    return {"prompt": prompt, "buttons": [button(label, {"type": kind})]}
