"""A game of Costa Rica. It runs the spec's clauses and decides nothing itself."""

from typing import Self

from attrs import astuple

from rainforest._core.errors import BadInput
from rainforest._core.game import Game as BaseGame
from rainforest._core.values import Object
from rainforest.costa_rica._engine.formats import action_json, position_json, setup_json
from rainforest.costa_rica._engine.view import View
from rainforest.costa_rica._pictures.svg import game_svg
from rainforest.costa_rica._pictures.text import picture
from rainforest.costa_rica._pictures.voice import VOICE
from rainforest_spec.costa_rica import ending, refusals, scoring, turns, visibility
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, State, Take
from rainforest_spec.wording import Phrase


class Game(BaseGame[Action, View]):
    """A moment in a game of Costa Rica. `str(game)` draws it, with nothing hidden shown."""

    __slots__ = ()

    _state: State
    _name = "costa-rica"
    _action_types = (Reveal, Pass, Take)
    _legal_actions = turns.legal_actions
    _why_illegal = refusals.why_illegal
    _play = turns.play
    _action_json = staticmethod(action_json)
    _position_json = staticmethod(position_json)

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple(action.player for action in self.legal_actions()[:1])

    @property
    def is_over(self) -> bool:
        return ending.is_over(self._state)

    @property
    def scores(self) -> tuple[int, ...]:
        return scoring.scores(self._state.setup, scoring.herds(self._state.table.piles))

    @property
    def winners(self) -> tuple[int, ...]:
        return ending.final_winners(self._state)

    def _view(self, player: int | None) -> View:
        return View(*astuple(visibility.view(self._state, player), recurse=False))

    def _setup_json(self) -> Object:
        return setup_json(self._state.setup)

    def __phrase__(self) -> Phrase:
        return picture(self._view(None), self.scores, self.winners)

    def _repr_svg_(self) -> str:
        return game_svg(self, VOICE)


class PartlyKnownGame(Game):
    """A game from a log that gives only some tiles. The others are tiles with no animals."""

    __slots__ = ()

    def apply(self, action: Action) -> Self:
        game = super().apply(action)
        if isinstance(action, Reveal) and not self._state.setup.tiles[action.at].animals:
            raise BadInput(
                "this tile is flipped, but the record does not say what it shows; "
                'list it in the setup, or give "tile" beside the action'
            )
        return game
