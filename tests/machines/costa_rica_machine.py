"""The state machine for Costa Rica."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from rainforest import costa_rica, strategies
from rainforest._games import GAMES
from rainforest.costa_rica import Pass, Reveal, Take
from tests.machines import costa_rica_invariants, costa_rica_trail_invariants
from tests.machines import costa_rica_naive as naive
from tests.machines.guards import Invariants
from tests.machines.machine import SEEDS, GameMachine, rulings_of, tables_of
from tests.machines.moves import CostaRicaMove
from tests.machines.states import costa_rica_reader

PLUGIN = GAMES["costa-rica"]
INVARIANTS = Invariants(costa_rica_invariants, costa_rica_trail_invariants)

SEATINGS = st.sampled_from([(2, {}), (2, {"two_colors": True}), (3, {}), (4, {}), (5, {})])


class CostaRicaMachine(GameMachine):
    reader = staticmethod(costa_rica_reader)
    move_type = CostaRicaMove
    checks = INVARIANTS
    bots = PLUGIN.suite.generator.bots
    rare_cases = PLUGIN.suite.coverage.rare_cases

    @initialize(
        seating=SEATINGS,
        first=st.integers(0, 4),
        rulings=rulings_of(PLUGIN),
        tempers=tables_of(PLUGIN),
        components=strategies.components("costa-rica"),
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
        if seat is None:
            seat = min(self.game.to_act, default=0)
        if number is None:
            number = self.game.view(None).exploring or 0
        self.try_action(kind(seat, *{Reveal: [number, cell], Take: [number], Pass: []}[kind]))
