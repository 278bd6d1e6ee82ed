"""A game of Tropico. It runs the spec's clauses and decides nothing itself."""

from typing import Self, SupportsIndex

from attrs import astuple

from rainforest._core.errors import BadInput
from rainforest._core.game import Game as BaseGame
from rainforest._core.values import Object
from rainforest.tropico._engine.deck import UNKNOWN, UNKNOWN_QUESTION
from rainforest.tropico._engine.formats import action_json, position_json, setup_json
from rainforest.tropico._engine.view import View
from rainforest.tropico._pictures.svg import game_svg
from rainforest.tropico._pictures.text import picture
from rainforest.tropico._pictures.voice import VOICE
from rainforest_spec.tropico import ending, events, refusals, turns, visibility
from rainforest_spec.tropico.state import Answer, State
from rainforest_spec.wording import Phrase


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
        return game_svg(self, VOICE)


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
