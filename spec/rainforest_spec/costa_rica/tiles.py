"""The tiles

The rainforest is made of six-sided tiles. The back of a tile shows its terrain, and the front shows
what you find there.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica import sources
from rainforest_spec.costa_rica.state import Tile

HABITATS = {
    "highland": ("toucan", "jaguar"),
    "wetland": ("basilisk", "frog"),
    "forest": ("monkey", "beetle"),
}
SPECIES = tuple(species for pair in HABITATS.values() for species in pair)
TILES_IN_BOX = 72


@clause("costa-rica.tiles.count", Status.STATED, "Components")
def is_full_box(tiles: Sequence[Tile]) -> bool:
    """The box holds 72 tiles."""
    return len(tiles) == TILES_IN_BOX


@clause("costa-rica.tiles.terrains", Status.STATED, "Terrain and Threats")
def species_of(terrain: str) -> tuple[str, ...]:
    """Each of the three terrains is home to two species, which live nowhere else.

    | Terrain | Common | Rare |
    |---|---|---|
    | highland | toucan | jaguar |
    | wetland | basilisk | frog |
    | forest | monkey | beetle |
    """
    return HABITATS.get(terrain, ())


@clause("costa-rica.tiles.face", Status.STATED, "Game Play")
def has_one_or_two_animals(tile: Tile) -> bool:
    """The front of a tile has one animal or two, and perhaps a threat: the mosquito."""
    return len(tile.animals) in (1, 2)


@clause(
    "costa-rica.tiles.pairs",
    Status.SOURCED,
    "Terrain and Threats",
    sources=(sources.TWO_SPECIES, sources.TWO_FROGS),
)
def is_possible_pair(tile: Tile) -> bool:
    """A pair is two animals of the tile's terrain, either of one species or one of each."""
    return set(tile.animals).issubset(species_of(tile.terrain))


@clause(
    "costa-rica.tiles.rarity",
    Status.STATED,
    "Terrain and Threats",
    sources=(sources.TWICE_AS_COMMON,),
)
def common_outnumbers_rare(tiles: Sequence[Tile], terrain: str) -> bool:
    """In the box, a terrain's common species outnumbers its rare one.

    Sourced: The common species is about twice as frequent.
    """
    common, rare = species_of(terrain)
    animals = [animal for tile in tiles for animal in tile.animals]
    return animals.count(common) > animals.count(rare)


@clause(
    "costa-rica.tiles.odds",
    Status.STATED,
    "Terrain and Threats",
    sources=(sources.THREAT_SHARE,),
)
def falls_by_terrain(tiles: Sequence[Tile], has_feature: Callable[[Tile], bool]) -> bool:
    """Pairs and threats are likeliest in highland, less likely in wetland, and rarest in forest.

    Derived: These are the odds of the whole box. The 61 tiles of one game need not keep to them.

    Sourced: About a third of all the tiles show a threat.
    """
    by_terrain = [[tile for tile in tiles if tile.terrain == terrain] for terrain in HABITATS]
    odds = [Fraction(len([*filter(has_feature, some)]), len(some)) for some in by_terrain if some]
    return all(higher > lower for higher, lower in pairwise(odds))
