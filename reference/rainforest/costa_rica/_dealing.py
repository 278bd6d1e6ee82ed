"""Starting a game of Costa Rica, and checking the tiles that it is dealt from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import SupportsIndex

from rainforest._engine.arguments import listed, require, seeded, whole
from rainforest._engine.game import Origin
from rainforest._engine.ruleset import Ruleset
from rainforest._engine.rulings import chosen_readings, in_force
from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.errors import forbid
from rainforest._io.values import Json, each, fields, get, remembering
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._components import stand_in
from rainforest.costa_rica._formats import UNKNOWN, action_json, read_counted_tile
from rainforest.costa_rica._game import AllRulings, Game, Rulings
from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica import RULINGS, TOPICS, refusals, setup
from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.state import Action, Cell, Pile, Setup, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES
from rainforest_spec.costa_rica.two_colors import may_use_two_colors
from rainforest_spec.ids import ClauseId
from rainforest_spec.validators import is_pair_of_numbers, plain_numbers
from rainforest_spec.wording import Phrase, Word, quoted

_DEFAULT_READINGS = in_force({}, RULINGS)


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deal: Mapping[Cell, Tile] | None = None,
    components: Sequence[Tile] | None = None,
    rulings: Rulings | AllRulings | None = None,
    first: SupportsIndex = 0,
    two_colors: bool = False,
) -> Game:
    """Set up a game of Costa Rica.

    Args:
        players: The number of players, from 2 to 5.
        seed: A number that makes the shuffle repeatable.
        deal: The tile on each of the 61 cells, instead of a shuffle.
        components: The 72 tiles of the box, which every player may know. A shuffle without them
            uses our stand-in tiles, which are not the publisher's. A `deal` without them has an
            unknown box.
        rulings: Readings other than the defaults, such as `{"dead_end": "discard"}`.
        first: The seat of the first leader.
        two_colors: True if two players have two colours each.

    Raises:
        IllegalSetup: If the rules forbid such a game.
        BadInput: If a ruling or a reading is unknown.
    """
    players = whole("players", players)
    first = whole("first", first)
    require("two_colors", two_colors, bool)
    readings = chosen_readings(rulings, RULINGS) if rulings else _DEFAULT_READINGS
    if deal is not None and seed is not None:
        raise TypeError("a deal is not shuffled, so it takes no seed")
    given = None if components is None else listed("components", components, "tiles")
    known = None if given is None else checked_components(given)
    if deal is None:
        known = known or stand_in()  # The stand-in's file is already sorted.
        shuffled = list(given or known)
        seeded(seed).shuffle(shuffled)
        tiles = setup.deal(shuffled, RADIUS)
    else:
        tiles = _checked_deal(deal)
    chosen = Setup(players, first, two_colors, readings, tiles, RADIUS)
    forbid(refusals.seating_refusal(chosen))
    if deal is not None:
        forbid(refusals.board_refusal(chosen))
        forbid(box_shortfall(list(tiles.values()), known) if known else None)
    return Game._starting_at(Origin(*setup.start(chosen), known))


def _checked_tile(tile: Tile) -> Tile:
    """Return `tile` unchanged. Raise `TypeError` if it or its attributes have the wrong type."""
    require("a tile", tile, Tile)
    require("a tile's animals", tile.animals, tuple)
    require("a tile's threat", tile.threat, bool)
    return tile


def _checked_deal(deal: Mapping[Cell, Tile]) -> dict[Cell, Tile]:
    """Return the caller's deal as a plain dict. Raise `TypeError` if it has the wrong shape."""
    if not isinstance(deal, Mapping):
        raise TypeError(
            f"deal must be a mapping from cells (q, r) to tiles, not {type(deal).__name__}; "
            "a list of tiles to shuffle goes in components"
        )
    tiles = {plain_numbers(cell): _checked_tile(tile) for cell, tile in deal.items()}
    for cell in tiles:
        if not is_pair_of_numbers(cell):
            raise TypeError(f"a cell of the deal must be a tuple of two ints, not {quoted(cell)}")
    return tiles


def checked_components(components: Sequence[Tile]) -> Pile:
    """Return the caller's tiles, sorted. Raise an error unless they are 72 valid tiles."""
    return _sorted_components(tuple(map(_checked_tile, listed("components", components, "tiles"))))


@lru_cache(maxsize=8)
def _sorted_components(tiles: Pile) -> Pile:
    """Return the tiles, and the animals on each, sorted. Raise unless they are 72 valid tiles."""
    forbid(refusals.box_refusal(tiles))
    terrains = list(HABITATS)
    tidy = [Tile(t.terrain, tuple(sorted(t.animals, key=SPECIES.index)), t.threat) for t in tiles]

    def rank(tile: Tile) -> tuple[int, int, list[int], bool]:
        animals = [SPECIES.index(animal) for animal in tile.animals]
        return terrains.index(tile.terrain), len(animals), animals, tile.threat

    # `Counter` makes equal tiles one object, and comparing an object with itself is much quicker.
    return tuple(Counter(sorted(tidy, key=rank)).elements())


def read_components(value: Json, terms: Terms) -> Pile:
    """Parse the JSON `components` of a record or a view into sorted tiles.

    `terms` translates the file's names for terrains and animals. Malformed JSON raises `BadInput`,
    and anything but 72 valid tiles raises `IllegalSetup`.
    """
    read = remembering(read_counted_tile, terms)
    entries = get(fields(value, frozenset({"tiles"})), "tiles", each, read)
    return _sorted_components(tables.repeated(entries))


def with_components(game: Game, components: Pile) -> Game:
    """Return a copy of the game that knows `components`, the sorted tiles of its box.

    `IllegalSetup` is raised if the dealt tiles cannot all come from that box.
    """
    forbid(box_shortfall(list(game._state.setup.tiles.values()), components))
    return game._dealt_from(components)


def box_shortfall(tiles: Sequence[Tile], box: Sequence[Tile]) -> Refusal | None:
    """Return why these tiles cannot all come from the box, or None if they can.

    A tile with no animals stands for any tile of its terrain.
    """
    clause: ClauseId = "costa-rica.setup.deal"
    template = "The deal has {} of the tile {}; the list has {}."
    dealt, held = Counter(tile for tile in tiles if tile.animals), Counter(box)
    for tile in dealt - held:
        return Refusal(clause, Phrase(template, dealt[tile], tile, held[tile]))
    if dealt.total() == len(tiles):
        return None
    backs = Counter(tile.terrain for tile in tiles if tile.terrain != UNKNOWN.terrain)
    terrains = Counter(tile.terrain for tile in box)
    for name in backs - terrains:
        return Refusal(clause, Phrase(template, backs[name], Word(name), terrains[name]))
    return None


RULES: Ruleset[Game, Action] = Ruleset(
    name=Game._name,
    title="Costa Rica",
    topics=TOPICS,
    rulings=RULINGS,
    player_counts=setup.player_counts(),
    variants={"two_colors": next(filter(may_use_two_colors, setup.player_counts()))},
    bots=BOTS,
    new_game=new_game,
    to_json=action_json,
)
