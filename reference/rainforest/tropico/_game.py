"""A game of Tropico and its views, which run the spec's clauses."""

from typing import Any, Self, SupportsIndex

from attrs import astuple, frozen

from rainforest._engine.game import Game as BaseGame
from rainforest._engine.game import event_json
from rainforest._io.errors import BadInput
from rainforest._io.values import Object
from rainforest.tropico._deck import UNKNOWN, UNKNOWN_QUESTION
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._formats import action_json, position_json, question_json, setup_json
from rainforest.tropico._pictures import game_svg, picture, view_svg
from rainforest_spec.clause import Event
from rainforest_spec.tropico import ending, events, questions, refusals, turns, visibility
from rainforest_spec.tropico.state import Answer, Face, Question, State
from rainforest_spec.tropico.visibility import shown_animals, visible_question
from rainforest_spec.wording import Phrase


@frozen
class View(visibility.View):
    """What a player can see of a game of Tropico at this moment.

    The covered animals are not in it. They are shown in passing, by the events of the opening and
    of a check.

    Attributes:
        player: Whose view it is, or None for a spectator.
        question: The open question, or None once the game is over.
        offered: The answers that it offers.
        top: The `animal` and `color` on top of the Animals pile.
        pile_size: How many cards the Animals pile has.
        draw_size: How many cards the draw pile has.
        scores: The cards won, by seat.
        answered: The seats that have answered the open question.
        waiting: The seats that have yet to.
        own_answer: This player's answer, if it has been placed.
        winners: The seats that won. Empty until the game is over.
    """

    def _repr_svg_(self) -> str:
        return view_svg(self)


class Game(BaseGame[Answer, View]):
    """A moment in a game of Tropico. `str(game)` tells what is on show."""

    __slots__ = ()

    _state: State
    _name = "tropico"
    _action_types = (Answer,)
    _legal_actions = turns.legal_actions
    _why_illegal = refusals.why_illegal
    _play = turns.play
    _action_json = staticmethod(action_json)
    _position_json = staticmethod(position_json)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._state.waiting

    @property
    def is_over(self) -> bool:
        return ending.is_over(self._state)

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.table.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self._state.table.winners or ()

    def _view(self, player: int | None) -> View:
        return View(*astuple(visibility.view(self._state, player), recurse=False))

    def _setup_json(self) -> Object:
        return setup_json(self._state.setup)

    def __phrase__(self) -> Phrase:
        return picture(self._view(None), self.winners)

    def _repr_svg_(self) -> str:
        return game_svg(self, FORMATTER)


class PartlyKnownGame(Game):
    """A game from a log that leaves out what never came to light. Play stops where it is needed."""

    __slots__ = ()

    def _need_question(self) -> None:
        if visibility.visible_question(self._state) == UNKNOWN_QUESTION:
            number = self._state.table.draw[0]
            raise BadInput(f"the question of deck[{number}] is asked here, but is not given")

    def legal_actions(self, player: SupportsIndex | None = None) -> tuple[Answer, ...]:
        self._need_question()
        return super().legal_actions(player)

    def apply(self, action: Answer) -> Self:
        game = super().apply(action)
        if any(isinstance(event, events.Checked) for event in game.events):
            for number in self._state.table.pile:
                card = self._state.setup.deck[number]
                if UNKNOWN in (card.animal, card.color):
                    cause = f"the animal of deck[{number}] is shown in this check, but is not given"
                    raise BadInput(cause)
        return game


def to_json(value: Answer | View | Event) -> dict[str, Any]:
    """An action, a view or an event in the spelling of the formats, ready for `json.dump`."""
    if isinstance(value, Answer):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, Event) and (told := _type_and_facts(value)):
        return event_json(value, *told)
    raise TypeError(f"expected an action, a view or an event of Tropico, not {value!r}")


def _face_json(face: Face) -> Object:
    """An animal, without what the record that it came from left out."""
    sides = {"animal": face.animal, "color": face.color}
    return {name: side for name, side in sides.items() if side != UNKNOWN}


def _question_json(question: Question | None) -> Object | None:
    return None if question is None or question == UNKNOWN_QUESTION else question_json(question)


def _view_json(view: View) -> Object:
    return {
        "player": view.player,
        "question": _question_json(view.question),
        "offered": list(view.offered),
        "top": _face_json(view.top),
        "pile_size": view.pile_size,
        "draw_size": view.draw_size,
        "scores": list(view.scores),
        "answered": list(view.answered),
        "waiting": list(view.waiting),
        "own_answer": view.own_answer,
        "winners": list(view.winners),
    }


def _type_and_facts(event: Event) -> tuple[str, Object] | None:
    match event:
        case events.Opened(animals):
            return "opened", {"animals": [_face_json(face) for face in animals]}
        case events.Asked(question):
            return "asked", {"question": _question_json(question)}
        case events.Answered(player):
            return "answered", {"player": player}
        case events.Revealed(answers):
            return "revealed", {"answers": list(answers)}
        case events.Agreed(added):
            return "agreed", {"added": _face_json(added)}
        case events.Checked(question, animals, right):
            shown = [_face_json(face) for face in animals]
            return "checked", {
                "question": question_json(question),
                "animals": shown,
                "right": right,
            }
        case events.CardsWon(scorers):
            return "cards_won", {"scorers": list(scorers)}
        case events.Buried():
            return "buried", {}
        case events.PlayOff(tied, score):
            return "play_off", {"tied": list(tied), "score": score}
        case events.Won(winners, score):
            return "won", {"winners": list(winners), "score": score}
        case events.OutOfCards(winners):
            return "out_of_cards", {"winners": list(winners)}
    return None


def right_answer(game: Game) -> str | None:
    """The right answer to the open question. It rests only on cards that all have been shown.

    It is None once the game is over, and when no range holds the count. In a deck of your own, the
    question may not offer it.

    Raises:
        BadInput: If the game's record leaves out the question or an animal of the pile.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Tropico, not {game!r}")
    setup, pile = game._state.setup, game._state.table.pile
    if not (question := visible_question(game._state)):
        return None
    faces = shown_animals(setup, pile)
    if question == UNKNOWN_QUESTION or any(UNKNOWN in (f.animal, f.color) for f in faces):
        raise BadInput(
            "the question or an animal of the pile is not given; resample the game first"
        )
    return questions.right_answer(setup, question, pile)
