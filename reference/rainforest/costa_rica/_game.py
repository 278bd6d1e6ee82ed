"""A game of Costa Rica, its views and its scores. The spec's clauses decide everything."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, Self, TypedDict, cast

from attrs import astuple, field, frozen

from rainforest._engine.arguments import as_parsed, listed, require
from rainforest._engine.game import Game as BaseGame
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput
from rainforest._io.values import fields, get, integer, word
from rainforest.costa_rica import _formats
from rainforest.costa_rica._drawings import FORMATTER
from rainforest.costa_rica._pictures import game_svg, picture, view_svg
from rainforest_spec.costa_rica import ending, refusals, scoring, turns, visibility
from rainforest_spec.costa_rica.events import AnyEvent
from rainforest_spec.costa_rica.state import Action, Pass, Pile, Reveal, State, Take, Tile
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.wording import Phrase


class Rulings(TypedDict, total=False):
    """The readings that `new_game` accepts. A ruling that is left out has its first reading."""

    dead_end: Literal["leader_takes", "last_offered_takes", "discard"]
    score_cap: Literal["seven", "none"]
    two_color_tiebreak: Literal["pooled", "best_color"]


class AllRulings(TypedDict):
    """The reading of every ruling, as a game or a view reports them."""

    dead_end: Literal["leader_takes", "last_offered_takes", "discard"]
    score_cap: Literal["seven", "none"]
    two_color_tiebreak: Literal["pooled", "best_color"]


@frozen
class View(visibility.View):
    """What a player can see of a game of Costa Rica.

    Attributes:
        player: The seat whose view this is, or None for a spectator.
        players: The number of players.
        leader: The leader's seat, or None once the game is over.
        face_down: Each face-down cell with its terrain.
        revealed: This round's cells with their tiles, in the order flipped.
        exploring: The number of this round's group, or None between rounds.
        waiting: The seats that have yet to take or pass, in order.
        forced: True if the first waiting seat has to take, and only chooses the colour.
        groups: The groups on the board, each with its `number`, `at` and `explorers`.
        piles: The tiles that each colour has taken.
        discarded: The tiles that have been discarded.
        scores: The current scores, by seat.
        winners: The seats that won. The tuple is empty until the game is over.
        two_colors: True if two players have two colours each.
        rulings: The reading in force for each ruling.
        components: The 72 tiles of the box, sorted, or None if the game does not know them.
            `==` ignores this field.
    """

    two_colors: bool
    rulings: AllRulings = field(eq=lambda rulings: frozenset(rulings.items()))
    components: Pile | None = field(eq=False, repr=False)

    def _repr_svg_(self) -> str:
        return view_svg(self, (), Terms())


class Game(BaseGame[Action, View, AnyEvent, State, Pile]):
    """One moment of a game of Costa Rica. `str(game)` draws the table, and shows no secret."""

    __slots__ = ()

    _name = "costa-rica"
    _action_types = (Reveal, Pass, Take)
    _list_actions = staticmethod(turns.legal_actions)
    _play = staticmethod(turns.play)
    _why_illegal = staticmethod(refusals.why_illegal)
    _setup_json = staticmethod(_formats.setup_json)
    _components_json = staticmethod(_formats.components_json)
    _position_json = staticmethod(_formats.position_json)
    _action_json = staticmethod(_formats.action_json)

    if TYPE_CHECKING:

        @property
        def rulings(self) -> AllRulings:  # type: ignore[override]
            """The reading in force for each ruling."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """The one seat that is to act, or no seat once the game is over."""
        return tuple(action.player for action in self.legal_actions()[:1])

    @property
    def is_over(self) -> bool:
        """True if the game has ended."""
        return ending.is_over(self._state)

    @property
    def scores(self) -> tuple[int, ...]:
        """The points that each seat would have if the game ended now."""
        return scoring.scores(self._state.setup, scoring.herds(self._state.table.piles))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. The tuple is empty until the game is over."""
        return ending.final_winners(self._state)

    def _view(self, player: int | None) -> View:
        on_show = astuple(visibility.view(self._state, player), recurse=False)
        known = (self._state.setup.two_colors, self.rulings, self._origin.components)
        return View(*on_show + known)

    def __phrase__(self) -> Phrase:
        return picture(self._view(None))

    def _repr_svg_(self) -> str:
        return game_svg(self, FORMATTER)


class PartlyKnownGame(Game):
    """A game in which the fronts of some tiles are not known. Those tiles have no animals."""

    __slots__ = ()

    def apply(self, action: Action) -> Self:
        """Return the game after this action. Raise `BadInput` if it flips a tile with no data."""
        game = super().apply(action)
        if isinstance(action, Reveal) and not self._state.setup.tiles[action.at].animals:
            raise BadInput(
                "this tile is flipped, but the record does not say what it shows; "
                'list it in the setup, or give "tile" beside the action'
            )
        return game


class Score(int):
    """A number of points, with the parts that add up to it.

    Attributes:
        species: The points for each species.
        bonus: The points for full sets.
    """

    species: Mapping[str, int]
    bonus: int


def _read_count(value: object) -> int:
    """Return `value` as an animal count. Raise `BadInput` unless it is an integer of 0 or more."""
    if integer(value) < 0:
        raise BadInput(f"a count cannot be negative, but this is {value}")
    return integer(value)


def _animals_on(pile: Iterable[Tile]) -> Counter[str]:
    """Count the animals on a pile of tiles. Raise `TypeError` if an entry is not a `Tile`."""
    tiles = listed("animals", pile, "tiles, or a mapping from species to counts")
    for tile in tiles:
        require("a tile", tile, Tile)
    return Counter(animal for tile in tiles for animal in tile.animals)


def score(
    animals: Mapping[str, int] | Iterable[Tile], *, score_cap: Literal["seven", "none"] = "seven"
) -> Score:
    """Return the points for one colour's animals.

    Args:
        animals: A count for each species, or a pile of tiles such as `view.piles[0]`.
        score_cap: The reading of the ruling on more than seven animals of one species.

    Raises:
        BadInput: If a species or the reading is unknown, or a count is negative.
    """
    counted = animals if hasattr(animals, "keys") else _animals_on(animals)
    given = fields(as_parsed(dict(cast(Mapping[str, int], counted))), frozenset(SPECIES), "animal")
    counts = {name: get(given, name, _read_count) if name in given else 0 for name in SPECIES}
    cap = word(score_cap, scoring.SCORE_CAP.readings, "reading")
    result = Score(scoring.pile_points(counts, cap))
    result.species = {
        name: scoring.species_points(scoring.animals_that_score(count, cap))
        for name, count in counts.items()
    }
    result.bonus = scoring.set_bonus(counts)
    return result
