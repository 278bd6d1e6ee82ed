"""Starting a game of Costa Rica, and the box of tiles that a game was dealt from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, SupportsIndex

from rainforest._engine.arguments import listed, require, seeded, whole
from rainforest._engine.game import Origin
from rainforest._engine.ruleset import Ruleset
from rainforest._engine.rulings import chosen_readings, in_force
from rainforest._io.errors import IllegalSetup, forbid
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._components import stand_in
from rainforest.costa_rica._formats import UNKNOWN
from rainforest.costa_rica._game import Game, to_json
from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica import RULINGS, TOPICS, refusals, setup
from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.setup import player_counts
from rainforest_spec.costa_rica.state import Action, Cell, Pile, Setup, Tile
from rainforest_spec.costa_rica.two_colors import may_use_two_colors
from rainforest_spec.validators import is_pair_of_numbers, plain_numbers
from rainforest_spec.wording import Phrase, Word

_DEFAULTS = in_force({}, RULINGS)


def _typed(tile: Tile) -> Tile:
    require("a tile", tile, Tile)
    require("a tile's animals", tile.animals, tuple)
    require("a tile's threat", tile.threat, bool)
    return tile


def _dealt(deal: Mapping[Cell, Tile]) -> dict[Cell, Tile]:
    if not isinstance(deal, Mapping):
        raise TypeError(
            f"deal must be a mapping from cells (q, r) to tiles, not {type(deal).__name__}; "
            "a list of tiles to shuffle goes in components"
        )
    tiles = {plain_numbers(cell): _typed(tile) for cell, tile in deal.items()}
    for cell in tiles:
        if not is_pair_of_numbers(cell):
            raise TypeError(f"a cell of the deal must be a tuple of two ints, not {cell!r}")
    return tiles


def checked_box(components: Sequence[Tile]) -> tuple[Tile, ...]:
    """A program's list of tiles, once it is known to be a whole box."""
    box = tuple(map(_typed, listed("components", components, "tiles")))
    _check_box(box)
    return box


@lru_cache(maxsize=8)
def _check_box(tiles: tuple[Tile, ...]) -> None:
    forbid(refusals.box_refusal(tiles))


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deal: Mapping[Cell, Tile] | None = None,
    components: Sequence[Tile] | None = None,
    rulings: Mapping[str, str] | None = None,
    first: SupportsIndex = 0,
    two_colors: bool = False,
) -> Game:
    """Set up a game of Costa Rica.

    Args:
        players: How many play, from 2 to 5.
        seed: Makes the shuffle repeatable.
        deal: The tile on each of the 61 cells, instead of a shuffle.
        components: The 72 tiles to shuffle. Without them you get our stand-in tiles, which are
            not the publisher's.
        rulings: Readings other than the defaults, such as `{"dead_end": "discard"}`.
        first: The seat of the first leader.
        two_colors: Whether two players have two colours each.

    Raises:
        IllegalSetup: If the rules forbid such a game.
        BadInput: If a ruling or a reading is unknown.
    """
    players = whole("players", players)
    first = whole("first", first)
    require("two_colors", two_colors, bool)
    readings = chosen_readings(rulings, RULINGS) if rulings else _DEFAULTS
    box = None
    if deal is None:
        box = stand_in() if components is None else checked_box(components)
        shuffled = list(box)
        seeded(seed).shuffle(shuffled)
        tiles = setup.deal(shuffled, RADIUS)
    elif seed is None and components is None:
        tiles = _dealt(deal)
    else:
        raise TypeError("a deal is not shuffled, so it goes with neither seed nor components")
    chosen = Setup(players, first, two_colors, readings, tiles, RADIUS)
    forbid(refusals.seating_refusal(chosen))
    if deal is not None:
        forbid(refusals.board_refusal(chosen))
    return Game._starting_at(Origin(*setup.start(chosen), box))


def box_shortfall(tiles: Sequence[Tile], box: Sequence[Tile]) -> Refusal | None:
    """Why these tiles, some known only by their terrain, cannot all come from the box."""
    faces = Counter(tile for tile in tiles if tile.animals), Counter(box)
    backs = (
        Counter(Word(tile.terrain) for tile in tiles if tile != UNKNOWN),
        Counter(Word(tile.terrain) for tile in box),
    )
    counts: list[tuple[Counter[Any], Counter[Any]]] = [faces, backs]
    for dealt, held in counts:
        for kind in dealt - held:
            template = "The deal has {} of the tile {}; the list has {}."
            return Refusal("costa-rica.setup.deal", Phrase(template, dealt[kind], kind, held[kind]))
    return None


def box_of(game: Game, components: Sequence[Tile] | None) -> Pile:
    """The given tiles, or those that the game remembers, or the stand-in if the deal fits it."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Costa Rica, not {game!r}")
    if components is not None:
        return checked_box(components)
    remembered: Pile | None = game._origin.box
    if remembered:
        return remembered
    # Which tile is at fault goes unsaid, since it may lie face down.
    if box_shortfall(list(game._state.setup.tiles.values()), stand_in()):
        raise IllegalSetup(
            "costa-rica.setup.deal",
            "This game's box is not known, and its deal cannot come from the stand-in tiles. "
            "Give the game's own tiles as components.",
        )
    return stand_in()


def none_left(cell: Cell, what: object) -> IllegalSetup:
    """The error for a box that lacks what lies, or lay, on a cell."""
    reason = f"These components have no {what} tile left for {list(cell)}."
    return IllegalSetup("costa-rica.setup.deal", reason)


def unseen_in(box: Pile, game: Game) -> list[Tile]:
    """The box without the fronts that have come to light, in its own order."""
    state, unseen = game._state, list(box)
    for cell, tile in state.setup.tiles.items():
        if tile.animals and cell not in state.face_down:
            if tile not in unseen:
                raise none_left(cell, tile)
            unseen.remove(tile)
    return unseen


def unseen_tiles(game: Game, *, components: Sequence[Tile] | None = None) -> tuple[Tile, ...]:
    """The tiles of the box that nobody has seen: those face down, and the 11 spares.

    A face-down tile is equally likely to be any of them that has its terrain. The order is the
    box's, so it tells nothing. If a position gave only counts of animals, the tiles behind those
    counts are among the unseen: list its `piles` and `discards` for exact odds.

    Args:
        game: The game as it stands.
        components: The 72 tiles of the box, if the game does not know them.

    Raises:
        IllegalSetup: If the game cannot have come from the box.
    """
    return tuple(unseen_in(box_of(game, components), game))


RULES: Ruleset[Game, Action] = Ruleset(
    name=Game._name,
    title="Costa Rica",
    topics=TOPICS,
    rulings=RULINGS,
    player_counts=player_counts(),
    variants={"two_colors": next(filter(may_use_two_colors, player_counts()))},
    bots=BOTS,
    new_game=new_game,
    to_json=to_json,
)
