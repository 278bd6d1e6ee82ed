"""The state machine for Costa Rica."""

from itertools import cycle, islice

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from rainforest import costa_rica
from rainforest._games import GAMES
from rainforest.costa_rica import Pass, Reveal, Take, Tile
from tests.machines import costa_rica_invariants, costa_rica_trail_invariants
from tests.machines import costa_rica_naive as naive
from tests.machines.guards import Invariants
from tests.machines.machine import SEEDS, GameMachine, rulings_of, tables_of
from tests.machines.moves import CostaRicaMove

KIT = GAMES["costa-rica"]
INVARIANTS = Invariants(costa_rica_invariants, costa_rica_trail_invariants)

SAFE_TILES = [
    Tile(terrain, animals)
    for terrain, (common, rare) in naive.HOMES.items()
    for animals in [(common,), (rare,), (common, common), (common, rare), (rare, rare)]
]
TILES = SAFE_TILES + [Tile(tile.terrain, tile.animals, threat=True) for tile in SAFE_TILES]

# A box repeats a few kinds of tile. With a single kind, the cap on scores makes ties common.
BOXES = st.none() | st.one_of(
    st.tuples(st.sampled_from(SAFE_TILES)),
    st.lists(st.sampled_from(SAFE_TILES), min_size=2, max_size=12),
    st.lists(st.sampled_from(TILES), min_size=1, max_size=12),
).map(lambda kinds: list(islice(cycle(kinds), 72)))

SEATINGS = st.sampled_from([(2, {}), (2, {"two_colors": True}), (3, {}), (4, {}), (5, {})])


class CostaRicaMachine(GameMachine):
    move_type = CostaRicaMove
    checks = INVARIANTS
    bots = KIT.testing.tempers
    rare_cases = KIT.testing.rare_cases

    @initialize(
        seating=SEATINGS,
        first=st.integers(0, 4),
        rulings=rulings_of(KIT),
        tempers=tables_of(bots),
        components=BOXES,
        seed=SEEDS,
    )
    def set_up(self, **drawn):
        self.begin(**drawn)

    def new_game(self, seating, first, rulings, components, seed):
        players, variant = seating
        return costa_rica.new_game(
            players,
            seed=seed,
            components=components,
            rulings=rulings,
            first=first % players,
            **variant,
        )

    @rule(
        kind=st.sampled_from([Reveal, Take, Pass]),
        seat=st.none() | st.integers(-1, 5),
        number=st.none() | st.integers(-1, 6),
        cell=st.sampled_from(sorted(naive.within(5))),
        wait=st.integers(0, 5),
    )
    def try_any_action(self, kind, seat, number, cell, wait):
        """A seat or a group of None stands for the one whose turn it is."""
        self.skip_ahead(wait)
        current = self.game._state.round
        if seat is None:
            seat = min(self.game.to_act, default=0)
        if number is None:
            number = current.group.number if current else 0
        self.try_action(kind(seat, *{Reveal: [number, cell], Take: [number], Pass: []}[kind]))
