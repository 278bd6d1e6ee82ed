"""The state machine for Tropico."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from rainforest import strategies, tropico
from rainforest._games import GAMES
from rainforest.tropico import Answer
from tests.machines import tropico_invariants, tropico_trail_invariants
from tests.machines.guards import Invariants
from tests.machines.machine import SEEDS, GameMachine, rulings_of, tables_of
from tests.machines.moves import TropicoMove
from tests.machines.states import tropico_reader

PLUGIN = GAMES["tropico"]
INVARIANTS = Invariants(tropico_invariants, tropico_trail_invariants)


class TropicoMachine(GameMachine):
    reader = staticmethod(tropico_reader)
    move_type = TropicoMove
    checks = INVARIANTS
    bots = PLUGIN.suite.generator.bots
    rare_cases = PLUGIN.suite.coverage.rare_cases

    @initialize(
        seating=st.sampled_from([(players, {}) for players in range(2, 9)]),
        rulings=rulings_of(PLUGIN),
        tempers=tables_of(PLUGIN),
        components=strategies.components("tropico"),
        seed=SEEDS,
    )
    def set_up(self, **drawn):
        self.begin(**drawn)

    def new_game(self, seating, rulings, components, seed):
        return tropico.new_game(seating[0], seed=seed, components=components, rulings=rulings)

    @rule(
        seat=st.integers(-1, 8),
        answer=st.sampled_from(["yes", "no", "0", "1-2", "5+", "", "Red", "red", "frog", "ant"]),
        wait=st.integers(0, 5),
    )
    def try_any_action(self, seat, answer, wait):
        self.skip_ahead(wait)
        self.try_action(Answer(seat, answer))
