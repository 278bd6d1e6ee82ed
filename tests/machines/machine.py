"""The state machine that both games share: it plays one game, and checks every step of it."""

import sys
from collections import Counter
from random import Random

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from rainforest import strategies
from rainforest_spec.clause import CLAUSES
from tests.machines.moves import refusing_clause

STEPS = 30
SEEDS = st.integers(0, 2**32)

BATCHES = 20
"""Seeds to try for a rare case. One is nearly always enough, but Hypothesis's releases differ."""


def rulings_of(plugin):
    """Any reading of each of a game's rulings."""
    readings = {name: st.sampled_from(list(r.readings)) for name, r in plugin.rules.rulings.items()}
    return st.fixed_dictionaries(readings)


def tables_of(plugin):
    """Tempers to share out among the seats. One for all is what reaches the extremes."""
    # The other tempers are for the suite's longest games, which would use up every step here.
    aimed = [temper for aim in plugin.suite.rare_case_scenarios for temper in aim.bots]
    tempers = st.sampled_from(list(dict.fromkeys([*plugin.rules.bots, *aimed])))
    return st.tuples(tempers) | st.lists(tempers, min_size=1, max_size=3)


def _aimed(drawn, aim):
    return drawn | {
        "tempers": aim.bots,
        "components": aim.components,
        "seating": aim.seating or drawn["seating"],
        "rulings": drawn["rulings"] | aim.rulings,
    }


class GameMachine(RuleBasedStateMachine):
    """Hypothesis sets the game up, and then makes moves itself or leaves them to bots.

    It switches some rules off in each run, so every rule moves the game on.
    A subclass gives `new_game`, `reader`, `move_type`, `checks`, `bots` and `rare_cases`.

    An `aim`, if there is one, fixes some of the setup to head for a rare case, and only bots play.
    """

    def __init__(self, reached, aim):
        super().__init__()
        self.reached, self.aim = reached, aim
        self.trail = []

    def begin(self, **drawn):
        options = _aimed(drawn, self.aim) if self.aim else drawn
        tempers, self.rng = options.pop("tempers"), Random(options["seed"])
        self.game = game = self.new_game(**options)
        self.seats = [self.bots[tempers[seat % len(tempers)]] for seat in range(game.players)]
        self.look_back_after = self.rng.randint(1, 60)
        self.state_of = self.reader(game)
        self.checks.check_start(game, self.state_of(game))

    def play(self, action):
        move = self.move_type(self.game, action, self.state_of)
        self.checks.check_move(move)
        self.trail.append(move)
        self.game = game = move.next_game
        if game.is_over or len(self.trail) == self.look_back_after:
            self.checks.check(trail=(self.trail, self.rng))
        for event in game.events:
            cases = [case for case in self.rare_cases if isinstance(event, case.event)]
            self.reached.update(case.name for case in cases if case.holds(event, game))
        if game.is_over:
            self.reached.update([f"{game.players} players", *game.rulings.items()])
        return move

    def play_for_a_bot(self):
        seat = self.rng.choice(self.game.to_act)
        return self.play(self.seats[seat](self.game, seat, self.rng))

    @rule(picks=st.lists(st.integers(0, 40), min_size=5, max_size=9))
    def choose_actions(self, picks):
        for pick in picks * 3:
            if self.aim:
                self.skip_ahead(1)
            elif actions := self.game.legal_actions():
                self.play(actions[pick % len(actions)])

    @rule(rounds=st.integers(3, 10))
    def let_bots_play(self, rounds):
        while rounds and not self.game.is_over:
            rounds -= self.play_for_a_bot().settles

    def skip_ahead(self, actions):
        for _ in range(actions):
            if not self.game.is_over:
                self.play_for_a_bot()

    def try_action(self, action):
        """Try any action at all, and play on whatever comes of it."""
        clause = refusing_clause(self.game, action)
        assert (clause is None) == (action in self.game.legal_actions())
        assert clause is None or clause in CLAUSES
        self.reached[clause] += 1
        self.let_bots_play(rounds=3)

    @rule(data=st.data(), wait=st.integers(0, 5))
    def try_a_near_miss(self, data, wait):
        self.skip_ahead(wait)
        action = data.draw(strategies.illegal_actions(self.game))
        assert action not in self.game.legal_actions()
        self.try_action(action)

    def teardown(self):
        """Count the runs that got anywhere, leaving out those that Hypothesis broke off."""
        if self.trail and not sys.exception():
            self.reached["a finished run" if self.game.is_over else "an unfinished run"] += 1


def run(machine, aim, seed=0, **settings):
    """Run a machine under the profile in force, and count what it reached."""
    reached = Counter()

    def factory():
        return machine(reached, aim)

    chosen = hypothesis.settings(stateful_step_count=STEPS, report_multiple_bugs=False, **settings)
    seeded = hypothesis.seed(seed)(factory) if chosen.derandomize else factory
    run_state_machine_as_test(seeded, settings=chosen)
    return reached
