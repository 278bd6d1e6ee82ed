"""Tropico on the page: what is shown is covered again, and the screen is passed round."""

from typing import ClassVar

from attrs import evolve

from rainforest._core.table import Table, button
from rainforest._core.telling import told
from rainforest._core.values import Json, Object
from rainforest.tropico import Answer, Game, Question
from rainforest.tropico._engine.deck import KINDS
from rainforest.tropico._pictures.svg import svg
from rainforest.tropico._playground.score_pad import score_pad
from rainforest_spec.tropico.events import Agreed, Answered, Asked
from rainforest_spec.tropico.questions import AS_MANY, POSITION_FROM, offered_answers
from rainforest_spec.wording import Phrase

# The ruling that settles what a kind of question means.
_RULINGS = {"as_many": AS_MANY, "color_at": POSITION_FROM, "animal_at": POSITION_FROM}


class _NotYet(Question):
    """Takes the question's place in the picture, for as long as animals are on show."""

    def __phrase__(self) -> Phrase:
        return Phrase("The question comes when you go on.")


class TropicoTable(Table[Game]):
    """Each question has three stages: showing what led to it, passing the screen, and answering.

    Attributes:
        showing: Whether the opening, an agreement or a check is on show.
        holder: The person who has said that the screen is theirs.
    """

    usual_bot = "forgetful"
    rulings_that_score = ("empty_pile",)
    commands: ClassVar = {"score-tropico": score_pad}

    showing = True
    holder: int | None = None

    @property
    def bot_due(self) -> int | None:
        return None if self.showing else super().bot_due

    def play(self, action: Answer) -> None:
        super().play(action)
        self.showing = not isinstance(self.game.events[-1], Answered)
        self.holder = None

    def click(self, choice: Json) -> Object:
        refused: Object = {}
        if choice["type"] == "cover":
            self.showing = self.game.is_over
        elif choice["type"] == "hold":
            self.holder = self.person
        else:
            refused = self.attempt(Answer(self.person, choice["answer"]))
        # There are no turns, so nobody should have to wait for a bot.
        self.advance(at_once=True)
        return refused

    def memory(self) -> Object:
        return {"showing": self.showing}

    def own_scene(self, coordinates: bool) -> Object:
        game, view = self.game, self.game.view(0)
        shown = game.events if self.showing else ()
        if self.showing and not game.is_over:
            view = evolve(view, question=_NotYet(""), offered=())
        news = [event for event in shown if not isinstance(event, Answered | Asked)]
        return {
            "picture": svg(view, game.scores, game.winners, events=shown, terms=self.terms),
            "news": told(news, self.terms),
            # The past tells of the covered animals, so it is kept back until the end.
            "history": self.history() if game.is_over else [],
            **self._controls(),
        }

    def _controls(self) -> Object:
        game = self.game
        if game.is_over or self.bot_due is not None:
            return {"prompt": "", "buttons": []}
        if self.showing:
            agreed = any(isinstance(event, Agreed) for event in game.events)
            prompt = "Remember the new animal." if agreed else "Remember the animals, in order."
            label = "Go on" if agreed else "Cover them and go on"
            return {"prompt": prompt, "buttons": [button(label, {"type": "cover"})]}
        name = self.terms.names[self.person]
        if len(self.people) > 1 and self.holder != self.person:
            return {
                "prompt": f"Pass the screen to {name}. Everybody else, look away.",
                "buttons": [button(f"I am {name}", {"type": "hold"})],
            }
        view, words = game.view(self.person), game._state.setup.answer_card
        every = (word for kind in KINDS for word in offered_answers(Question(kind), words))
        others = [word for word in dict.fromkeys(every) if word not in view.offered]
        prompt = f"{name}: {view.question}"
        if view.question and (ruling := _RULINGS.get(view.question.kind)):
            prompt += f" {ruling.readings[game.rulings[ruling.name]]}"
        return {
            "prompt": prompt,
            "buttons": [button(w, {"type": "answer", "answer": w}) for w in view.offered],
            "other_buttons": [button(w, {"type": "answer", "answer": w}, False) for w in others],
        }
