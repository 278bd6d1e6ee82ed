"""Our state machines. Each game has one from a position and one from the deal.

The rules here make moves. The invariants are in `invariants/`, in a module for each topic.
"""

import sys
from collections import Counter
from random import Random

import hypothesis
from hypothesis import currently_in_test_context, event, settings, target
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rainforest import strategies
from rainforest._games import GAMES
from rainforest.conformance._machine import run_invariants
from rainforest.costa_rica import Pass, Reveal, Take
from rainforest.tropico import Answer
from rainforest_spec.clause import CLAUSES
from tests.machines import slow_costa_rica, starts
from tests.machines.invariants.end_conditions import CostaRicaEndConditions, TropicoEndConditions
from tests.machines.invariants.explorer_removal import CostaRicaExplorerRemoval
from tests.machines.invariants.hidden_information import (
    CostaRicaHiddenInformation,
    TropicoHiddenInformation,
)
from tests.machines.invariants.ordinary_play import CostaRicaOrdinaryPlay, TropicoOrdinaryPlay
from tests.machines.invariants.threat_discard import CostaRicaThreatDiscard
from tests.machines.invariants.tie_breaks import CostaRicaTieBreaks, TropicoTieBreaks
from tests.machines.moves import CostaRicaMove, TropicoMove, refusing_clause
from tests.machines.states import costa_rica_reader, tropico_reader

LONGEST_GAME = 600
"""Tropico's bots can bury questions for ever, so a game is left unfinished here."""

REACHED = Counter()
"""Everything that a run has reported with `event`, for the tests to look at."""


class CostaRicaInvariants(
    CostaRicaThreatDiscard,
    CostaRicaExplorerRemoval,
    CostaRicaEndConditions,
    CostaRicaTieBreaks,
    CostaRicaHiddenInformation,
    CostaRicaOrdinaryPlay,
):
    """Every invariant of Costa Rica."""


class TropicoInvariants(
    TropicoEndConditions, TropicoTieBreaks, TropicoHiddenInformation, TropicoOrdinaryPlay
):
    """Every invariant of Tropico."""


def reached(what):
    REACHED[what] += 1
    if currently_in_test_context():  # A failure's steps can be pasted into a plain test.
        event(what)


def bots_of(name):
    """Return a strategy for the names of bots to repeat round the table."""
    plugin = GAMES[name]
    # The remaining bots are for the suite's longest games, which would seldom end here.
    seeking = [bot for scenario in plugin.rare_case_scenarios for bot in scenario.bots]
    names = st.sampled_from(list(dict.fromkeys([*plugin.rules.bots, *seeking])))
    return st.lists(names, min_size=1, max_size=1) | st.lists(names, min_size=2, max_size=3)


def game_goes_on(self):
    return not self.game.is_over


class GameMachine(RuleBasedStateMachine):
    """Plays one game, one action at a time. A subclass gives `plugin`, `reader` and `move_type`."""

    from_the_deal = False

    def __init__(self):
        super().__init__()
        self.trail = []

    def begin(self, game, bots, seed):
        self.game, self.state_of, self.rng = game, self.reader(game), Random(seed)
        self.state, self.move, self.is_new_position = self.state_of(game), None, True
        self.seats = [self.plugin.generator.bots[name] for name in bots * game.players]
        self.look_back_after = self.rng.randint(1, 60)

    @property
    def is_time_to_look_back(self):
        return self.game.is_over or len(self.trail) == self.look_back_after

    def play(self, action):
        self.move = self.move_type(self.game, action, self.state_of)
        self.game, self.state, self.is_new_position = self.move.next_game, self.move.after, True
        self.trail.append(self.move)
        for case in self.plugin.coverage.rare_cases:
            if case.is_in(self.game):
                reached(case.name)

    def try_action(self, action):
        """Play the action if the rules allow it, and otherwise check that it is refused."""
        if action in self.game.legal_actions():
            self.play(action)
        else:
            clause = refusing_clause(self.game, action)
            assert clause in CLAUSES
            self.move, self.is_new_position = None, False
            reached(f"refused by {clause}")

    @precondition(game_goes_on)
    @rule(choice=st.integers(0, 40))
    def play_a_legal_action(self, choice):
        legal = self.game.legal_actions()
        self.play(legal[choice % len(legal)])

    @precondition(game_goes_on)
    @rule()
    def let_a_bot_play(self):
        seat = self.rng.choice(self.game.to_act)
        self.play(self.seats[seat](self.game, seat, self.rng))

    @rule(data=st.data())
    def try_a_near_miss(self, data):
        action = data.draw(strategies.illegal_actions(self.game))
        assert action not in self.game.legal_actions()
        self.try_action(action)

    def teardown(self):
        """Let the bots finish the game, under every invariant, and report what the run reached."""
        if not hasattr(self, "game") or sys.exception():
            return
        while not self.game.is_over and len(self.trail) < LONGEST_GAME:
            self.let_a_bot_play()
            run_invariants(self)
        reached("a finished game" if self.game.is_over else "an unfinished game")
        reached(f"{self.game.players} players")
        for ruling, reading in self.game.rulings.items():
            reached(f"{ruling}={reading}")
        if currently_in_test_context():
            *_, second, first = sorted(self.game.scores)
            target(second - first, label="the closeness of the finish")


class CostaRica(CostaRicaInvariants, GameMachine):
    plugin, move_type = GAMES["costa-rica"], CostaRicaMove
    reader = staticmethod(costa_rica_reader)

    @rule(
        kind=st.sampled_from([Reveal, Take, Pass]),
        seat=st.none() | st.integers(-1, 5),
        number=st.none() | st.integers(-1, 6),
        cell=st.sampled_from(sorted(slow_costa_rica.within(5))),
    )
    def try_any_action(self, kind, seat, number, cell):
        """A seat or a number of None stands for the player or the group whose turn it is."""
        if seat is None:
            seat = min(self.game.to_act, default=0)
        if number is None:
            number = self.game.view(None).exploring or 0
        self.try_action(kind(seat, *{Reveal: [number, cell], Take: [number], Pass: []}[kind]))


class CostaRicaFromAPosition(CostaRica):
    @initialize(
        position=starts.costa_rica_positions(), bots=bots_of("costa-rica"), seed=starts.SEEDS
    )
    def set_up(self, position, bots, seed):
        self.begin(position.game(), bots, seed)


class CostaRicaFromTheDeal(CostaRica):
    from_the_deal = True

    @initialize(game=starts.costa_rica_deals(), bots=bots_of("costa-rica"), seed=starts.SEEDS)
    def deal(self, game, bots, seed):
        self.begin(game, bots, seed)


class Tropico(TropicoInvariants, GameMachine):
    plugin, move_type = GAMES["tropico"], TropicoMove
    reader = staticmethod(tropico_reader)

    @rule(
        seat=st.integers(-1, 8),
        answer=st.sampled_from(["yes", "no", "0", "1-2", "5+", "", "Red", "red", "frog", "ant"]),
    )
    def try_any_action(self, seat, answer):
        self.try_action(Answer(seat, answer))


class TropicoFromAPosition(Tropico):
    @initialize(position=starts.tropico_positions(), bots=bots_of("tropico"), seed=starts.SEEDS)
    def set_up(self, position, bots, seed):
        self.begin(position.game(), bots, seed)


class TropicoFromTheDeal(Tropico):
    from_the_deal = True

    @initialize(game=starts.tropico_deals(), bots=bots_of("tropico"), seed=starts.SEEDS)
    def deal(self, game, bots, seed):
        self.begin(game, bots, seed)


MACHINES = {
    "costa-rica": (CostaRicaFromAPosition, CostaRicaFromTheDeal),
    "tropico": (TropicoFromAPosition, TropicoFromTheDeal),
}


def run(machine, seed=0, **options):
    """Run a machine under the profile in force. Games from the deal are long, so fewer run."""
    examples = settings().max_examples * 3 // (20 if machine.from_the_deal else 2)
    chosen = settings(
        max_examples=examples, stateful_step_count=12, report_multiple_bugs=False, **options
    )
    factory = hypothesis.seed(seed)(lambda: machine()) if chosen.derandomize else machine
    run_state_machine_as_test(factory, settings=chosen)
