"""A game of Costa Rica and its views, which run the spec's clauses."""

from collections.abc import Mapping
from typing import Any, Self

from attrs import astuple, frozen

from rainforest._engine.arguments import as_parsed, mapped
from rainforest._engine.game import Game as BaseGame
from rainforest._engine.game import event_json
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput
from rainforest._io.values import Object, fields, get, integer, word
from rainforest.costa_rica._drawings import FORMATTER
from rainforest.costa_rica._formats import (
    action_json,
    group_json,
    pile_json,
    position_json,
    setup_json,
    tile_json,
)
from rainforest.costa_rica._pictures import game_svg, picture, view_svg
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import ending, events, refusals, scoring, turns, visibility
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, State, Take
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.wording import Phrase


@frozen
class View(visibility.View):
    """What a player can see of a game of Costa Rica.

    Attributes:
        player: Whose view it is, or None for a spectator.
        players: How many play.
        leader: The leader's seat, or None once the game is over.
        face_down: Each face-down cell with its terrain.
        revealed: This round's cells with their tiles, in the order flipped.
        exploring: The number of this round's group, or None between rounds.
        waiting: The seats that have yet to take or pass, in order.
        forced: Whether the first of them has to take, and only the colour is open.
        groups: The groups on the board, each with its `number`, `at` and `explorers`.
        piles: The tiles that each colour has taken.
        discarded: The tiles that have been discarded.
        scores: The scores by seat, as they stand now.
        winners: The seats that won. Empty until the game is over.
    """

    def _repr_svg_(self) -> str:
        return view_svg(self, (), Terms())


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
        return game_svg(self, FORMATTER)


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


def to_json(value: Action | View | Event) -> dict[str, Any]:
    """An action, a view or an event in the spelling of the formats, ready for `json.dump`."""
    if isinstance(value, Action):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, Event) and (told := _type_and_facts(value)):
        return event_json(value, *told)
    raise TypeError(f"expected an action, a view or an event of Costa Rica, not {value!r}")


def _view_json(view: View) -> Object:
    return {
        "player": view.player,
        "players": view.players,
        "leader": view.leader,
        "face_down": [{"at": list(cell), "terrain": terrain} for cell, terrain in view.face_down],
        "revealed": [{"at": list(cell), **tile_json(tile)} for cell, tile in view.revealed],
        "exploring": view.exploring,
        "waiting": list(view.waiting),
        "forced": view.forced,
        "groups": [group_json(group) for group in view.groups],
        "piles": [pile_json(pile) for pile in view.piles],
        "animals": herds(view.piles),
        "discarded": pile_json(view.discarded),
        "scores": list(view.scores),
        "winners": list(view.winners),
    }


def _type_and_facts(event: Event) -> tuple[str, Object] | None:
    match event:
        case events.GameStarted(players, leader, two_colors):
            return "started", {"players": players, "leader": leader, "two_colors": two_colors}
        case events.Flipped(player, group, at, tile):
            where = {"group": group, "at": list(at)}
            return "flipped", {"player": player, **where, "tile": tile_json(tile)}
        case events.Offered(waiting):
            return "offered", {"waiting": list(waiting)}
        case events.Passed(player):
            return "passed", {"player": player}
        case events.SecondThreat(leader):
            return "second_threat", {"player": leader}
        case events.DeadEnd(taker):
            return "dead_end", {"player": taker}
        case events.Abandoned(group, discarded):
            return "abandoned", {"group": group, "discarded": pile_json(discarded)}
        case events.MustChoose(player):
            return "must_choose", {"player": player}
        case events.Taken(player, color, kept, discarded):
            tiles = {"tiles": pile_json(kept), "discarded": pile_json(discarded)}
            return "taken", {"player": player, "color": color, **tiles}
        case events.GroupMoved(group):
            return "group_moved", group_json(group)
        case events.CutOff(group):
            return "cut_off", group_json(group)
        case events.LeadPassed(leader=leader):
            return "lead_passed", {"leader": leader}
        case events.OutOfExplorers():
            return "out_of_explorers", {}
        case events.OutOfTiles():
            return "out_of_tiles", {}
        case events.Scored(scores):
            return "scored", {"scores": list(scores)}
        case events.Won(winners):
            return "won", {"winners": list(winners)}
    return None


class Score(int):
    """A number of points that knows how it was made up.

    Attributes:
        species: The points for each species.
        bonus: The points for full sets.
    """

    species: Mapping[str, int]
    bonus: int


def _count(value: object) -> int:
    if integer(value) < 0:
        raise BadInput(f"a count cannot be negative, but this is {value}")
    return integer(value)


def score(animals: Mapping[str, int], *, score_cap: str = scoring.SCORE_CAP.default) -> Score:
    """The points for one colour's animals, given as a count for each species that it has.

    Raises:
        BadInput: If a species or the reading is unknown, or a count is not 0 or more.
    """
    given = fields(
        as_parsed(mapped("animals", animals, "species to counts")), frozenset(SPECIES), "animal"
    )
    counts = {name: get(given, name, _count) if name in given else 0 for name in SPECIES}
    cap = word(score_cap, scoring.SCORE_CAP.readings, "reading")
    result = Score(scoring.pile_points(counts, cap))
    result.species = {
        name: scoring.species_points(scoring.animals_that_score(count, cap))
        for name, count in counts.items()
    }
    result.bonus = scoring.set_bonus(counts)
    return result
