"""The Hypothesis state machine that plays a Python engine beside the reference."""

import json
import sys
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from rainforest._engine.game import AnyGame, refusal_of
from rainforest._reports.text import counted, describe_result
from rainforest.conformance._play import LiveGame, PlayResult, Script, play
from rainforest.conformance._protocol import Declaration, greet
from rainforest.conformance._report import report_entry
from rainforest.conformance._shrink import shrink_alone
from rainforest.conformance._transport import Connection, ProtocolError
from rainforest.strategies._play import LONGEST_GAME, bot_action, seated, tables
from rainforest.strategies._setups import SEEDS, Setups, narrowed
from rainforest_spec.wording import listed


class _Faults:
    """Keeps the shortest failing game of a machine's runs.

    Hypothesis can drop a rule, but not a round from the middle of a game, so it takes minutes over
    a late fault and leaves it long. Our own shrinker takes seconds. That is still too long to run
    again for each of the hundreds of examples that Hypothesis tries, if a user lets it shrink too.
    """

    def __init__(self, engine: Connection, seconds: float) -> None:
        self._engine, self._seconds = engine, seconds
        self._shortest: Script | None = None

    def error_for(self, trial: PlayResult) -> AssertionError:
        """What to raise for a failed trial."""
        known = self._shortest
        if known and len(known.actions) <= len(trial.up_to_failure.actions):
            again = play(known, self._engine)
            if again.failure:
                return self._told(again)
        trial = shrink_alone(trial, self._engine, self._seconds)
        self._shortest = trial.script
        return self._told(trial)

    def _told(self, trial: PlayResult) -> AssertionError:
        script = trial.script
        title = f"shrunk to {counted(len(script.actions), 'action')}"
        error = AssertionError(
            "\n".join(
                describe_result(report_entry(script.plugin.rules.name, title, trial, trial.finding))
            )
        )
        record = script.record()
        # The states would make it too long to read. `rainforest test --record` works them out.
        del record["start"]
        for step in record["steps"]:
            del step["expect"]
        error.add_note(f"Its record: {json.dumps(record)}")
        return error


def _setups(declared: Declaration) -> Setups:
    plugin = declared.plugin
    lacking = {name: False for name in plugin.rules.variants if name not in declared.variants}
    odd_boxes = SEEDS.map(
        lambda seed: plugin.generator.lopsided_components(Random(seed), declared.features)
    )
    return narrowed(plugin, None, declared.readings, lacking, st.none() | odd_boxes)


class EngineMachine(RuleBasedStateMachine):
    """Hypothesis sets a game up, makes moves or leaves them to bots, and tries illegal ones."""

    _engine: ClassVar[Connection]
    _names: ClassVar[Sequence[str]]
    _faults: ClassVar[_Faults]

    def __init__(self) -> None:
        super().__init__()
        self._match: LiveGame | None = None

    def _declared(self) -> list[Declaration]:
        try:
            games = greet(self._engine).games
        except ProtocolError as error:
            lines = (f"At hello, the engine {error.cause}", *error.detail)
            raise AssertionError("\n".join(lines)) from None
        if declared := [games[name] for name in self._names if name in games]:
            return declared
        raise AssertionError(f"The engine's hello does not declare {listed(self._names, 'or')}.")

    @initialize(data=st.data())
    def set_up(self, data: st.DataObject) -> None:
        """Start a game that the engine says it can play."""
        declared = {each.plugin.rules.name: each for each in self._declared()}
        setups = _setups(declared[data.draw(st.sampled_from(list(declared)), "game")])
        choice, plugin = data.draw(setups.choices(), "setup"), setups.plugin
        start = choice.start(plugin)
        self._plugin, self._rng = plugin, Random(choice.seed)
        self._seats = seated(plugin, data.draw(tables(plugin), "bots"), start.players)
        self._match = LiveGame(Script.of_game(plugin, start, ()), self._engine)
        self._check()

    @rule(picks=st.lists(st.integers(0, 40), min_size=1, max_size=8))
    def choose_actions(self, picks: list[int]) -> None:
        """Play legal actions, each by its place in the list."""
        for pick in picks:
            if legal := self._game.legal_actions():
                self._act(legal[pick % len(legal)])

    @rule(actions=st.integers(1, 12))
    def let_bots_play(self, actions: int) -> None:
        """Play as the bots would, which reaches what uniform play does not."""
        for _ in range(actions):
            if not self._game.is_over:
                self._act(bot_action(self._game, self._seats, self._rng))

    @rule(wait=st.integers(0, 8), pick=st.integers(0, 60))
    def try_an_illegal_action(self, wait: int, pick: int) -> None:
        """Try a near miss, which has to be refused and change nothing."""
        # Hypothesis switches some rules off in each run, so each has to move the game on.
        self.let_bots_play(wait)
        probes = self._plugin.near_misses(self._game, Random(pick))
        if illegal := [action for _, action in probes if refusal_of(self._game, action)]:
            self._act(illegal[pick % len(illegal)])

    def teardown(self) -> None:
        """Play the game out, however few rules were run. Not so if the run was broken off."""
        if self._match and not sys.exception():
            self.let_bots_play(LONGEST_GAME)

    @property
    def _game(self) -> AnyGame:
        assert self._match
        return self._match.position

    def _act(self, action: Any) -> None:
        assert self._match
        self._match.act(self._plugin.rules.to_json(action))
        self._check()

    def _check(self) -> None:
        assert self._match
        if self._match.has_failed:
            raise self._faults.error_for(self._match.result())


def machine_for(engine: Connection, names: Sequence[str], seconds: float) -> type[EngineMachine]:
    """The machine for one engine and these games, with this long to shrink a fault."""

    class Machine(EngineMachine):
        _engine, _names, _faults = engine, names, _Faults(engine, seconds)

    inherited = Machine.TestCase.settings
    # `_Faults` does the shrinking.
    phases = [phase for phase in inherited.phases if phase not in (Phase.shrink, Phase.explain)]
    Machine.TestCase.settings = settings(inherited, phases=phases, report_multiple_bugs=False)
    return Machine
