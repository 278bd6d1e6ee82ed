"""A Hypothesis strategy for boxes of Costa Rica tiles."""

from itertools import combinations_with_replacement, cycle, islice

from hypothesis import strategies as st

from rainforest.costa_rica._components import stand_in
from rainforest_spec.costa_rica.state import Tile
from rainforest_spec.costa_rica.tiles import HABITATS, TILES_IN_BOX

_SAFE = [
    Tile(terrain, animals)
    for terrain, species in HABITATS.items()
    for size in (1, 2)
    for animals in combinations_with_replacement(species, size)
]
_ANY = _SAFE + [Tile(tile.terrain, tile.animals, threat=True) for tile in _SAFE]

# A box repeats a few kinds of tile. With a single kind, the cap on scores makes ties common.
BOXES = st.just(stand_in()) | st.one_of(
    st.lists(st.sampled_from(_SAFE), min_size=1, max_size=1),
    st.lists(st.sampled_from(_SAFE), min_size=2, max_size=12),
    st.lists(st.sampled_from(_ANY), min_size=1, max_size=12),
).map(lambda kinds: tuple(islice(cycle(kinds), TILES_IN_BOX)))
