"""Playing one script on an engine and on the reference, side by side."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import Factory, define, evolve, frozen

from rainforest._engine.game import FORMAT, AnyGame, refusal_of
from rainforest._engine.rulings import Readings
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput, IllegalSetup, inside
from rainforest._io.values import (
    Object,
    boolean,
    fields,
    get,
    get_even_zero,
    left_out,
)
from rainforest._records.failure import Failure, failure, read_state, state_entries
from rainforest._records.follow import Claim, Trace, follow, follow_on
from rainforest._records.log import Log, Options
from rainforest._records.plugin import RecordPlugin
from rainforest._records.result import Reached, reached_by
from rainforest._records.state_fields import state_json
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._states import is_right
from rainforest_spec.wording import Phrase, Wording

_REPLY_FIELDS = frozenset({"ok", "state", "reason"})
# A glance at a reply. It decides no verdict, only whether the next action is sent early.
_SEEMS_TO_SAY = {
    True: re.compile('"[oO]k": ?true').search,
    False: re.compile('"[oO]k": ?false').search,
}
# An engine can break down over a rule. Any other breach is about how it writes its replies.
_BREAKDOWNS = (Breach.CRASH, Breach.TIMEOUT, Breach.ERROR_REPLY)
_LEFT_BEHIND = "A freshly started engine gets this right, so an earlier game left something behind."


@frozen
class Script:
    """A setup and actions, as JSON. Which of them are legal is for the reference to say."""

    plugin: SuitePlugin
    setup: Object
    actions: tuple[Object, ...]

    @classmethod
    def of_game(cls, plugin: SuitePlugin, start: AnyGame, actions: Iterable[Any]) -> "Script":
        """A script from the reference's own values."""
        return cls(plugin, start.to_record()["setup"], tuple(map(plugin.rules.to_json, actions)))

    def up_to(self, length: int) -> "Script":
        """The script with only its first actions."""
        return evolve(self, actions=self.actions[:length])

    def without(self, steps: Iterable[int]) -> "Script":
        """The script with these steps left out."""
        dropped = set(steps)
        kept = (action for step, action in enumerate(self.actions) if step not in dropped)
        return evolve(self, actions=tuple(kept))

    def open(self, overrides: Readings | None = None) -> Log[Any]:
        """The reference at the start of the script."""
        return self.plugin.records.open(
            self.setup, [], Options(overrides=overrides or {}, literal=True)
        )

    def played(self) -> Log[Any]:
        """The reference at the end of the script, with the illegal actions passed over."""
        log = self.open()
        for log.step, value in enumerate(self.actions):
            if not refusal_of(log.game, action := log.read_action(value)):
                log.apply(action)
        return log

    def record(self) -> Object:
        """The script as a record, with all that the rules expect filled in."""
        plugin = self.plugin
        head = {"format": FORMAT, "game": plugin.rules.name, "setup": self.setup}
        try:
            log = self.open()
        except IllegalSetup:
            return head | {"refused": True}
        start, steps = state_json(plugin.records.fields, log.game), []
        for value in self.actions:
            action = log.read_action(value)
            if not (refusal := refusal_of(log.game, action)):
                log.apply(action)
            elif refusal.clause in plugin.left_open:
                continue  # No engine is sent it.
            refused = {"refused": True} if refusal else {}
            steps.append(
                {"action": value, **refused, "expect": state_json(plugin.records.fields, log.game)}
            )
        return head | {"start": start, "steps": steps}


@define
class Trial(Trace):
    """How an engine did on a script.

    Attributes:
        error: How it broke the protocol. The `failure` then has the place where that came.
        rulings_met: The rulings whose reading can have mattered.
        proven: Whether the failure's first clause was established by experiment.
        needs_history: Whether it fails only after earlier games.
        in_views: Whether it fails only when views are asked for, which its script cannot do.
        rank: Where its cause comes among those of the run; the best attested is 0.
    """

    script: Script
    error: EngineError | None = None
    reached: Reached = Factory(Reached)
    rulings_met: frozenset[str] = frozenset()
    hints: tuple[str, ...] = ()
    proven: bool = False
    needs_history: bool = False
    in_views: bool = False
    rank: int = 0

    @property
    def progress(self) -> float:
        """How far it went right: the step of its failure, or infinity."""
        if not self.failure:
            return float("inf")
        return -1 if self.failure.step is None else self.failure.step

    @property
    def is_of_a_rule(self) -> bool:
        """Whether it failed in a way that may come of a rule, and not of the protocol alone."""
        return bool(self.failure) and (not self.error or self.error.kind in _BREAKDOWNS)

    @property
    def up_to_failure(self) -> Script:
        """The script of a failed trial, as far as it was played."""
        return self.script.up_to(int(self.progress) + 1)

    def prove(self, clause: str, finding: Wording) -> None:
        """Put first a clause that an experiment has shown to be the one."""
        self._add_finding(finding, clause)
        self.proven = True

    def suspect(self, clause: str, finding: Wording) -> None:
        """Add what an experiment found about how a rule came to be broken, and a clause for it."""
        assert self.failure
        broken = () if self.failure.step is None else self.failure.clauses[:1]
        self._add_finding(finding, *broken, clause)

    def put_down_to_history(self, finding: Wording = _LEFT_BEHIND) -> None:
        """Note that it fails only after earlier games."""
        self.suspect(self.script.plugin.start_clause, finding)
        self.needs_history = True

    def _add_finding(self, finding: Wording, *likeliest: str) -> None:
        assert self.failure
        message = Phrase("{} {}", self.failure.message, finding)
        self.failure = evolve(self.failure.led_by(*likeliest), message=message)


Watcher = Mapping[int, Callable[[Log[Any]], None]]
"""By the number of actions tried, what to call once the state has been found right."""


class _EngineWitness:
    """A live engine's account of a script.

    Once a reply has come, the next action is sent before that reply is judged, so that the engine
    and the reference work at the same time. The engine still has only one request at a time.

    Attributes:
        untold: The actions that have yet to be sent, each with its step.
        is_ahead: Whether the first of those has been sent after all, to keep the engine busy.
        unanswered: The action whose reply is awaited.
        step: The step that was sent last, or None for the setup.
        forbidden_by: The clause that forbids the setup, if one does.
    """

    def __init__(
        self, script: Script, engine: Connection, overrides: Readings | None, watch: Watcher | None
    ) -> None:
        self._script, self._engine, self._overrides = script, engine, overrides
        self._watch = watch or {}
        self.is_ahead = False
        self.untold = deque(enumerate(script.actions))
        self._reply: Object = {}
        self.terms = Terms()
        self.step: int | None = None
        self.unanswered: Any = None
        self.forbidden_by: list[str] = []

    def open(self) -> Log[Any]:
        try:
            return self._script.open(self._overrides)
        except IllegalSetup as error:
            self.forbidden_by.append(error.clause)
            raise

    def setup(self) -> Claim:
        script = self._script
        self._engine.send({"cmd": "new", "game": script.plugin.rules.name, "setup": script.setup})
        return self._claim(self._engine.receive_line())

    def steps(self, log: Log[Any]) -> Iterator[tuple[int, Object, Claim]]:
        engine, untold, watch = self._engine, self.untold, self._watch
        if look := watch.get(0):
            look(log)
        while untold:
            index, value = untold.popleft()
            action = log.read_action(value)
            if not self.is_ahead:
                if self._is_left_open(log.game, action):
                    continue
                engine.send({"cmd": "act", "action": value})
            self.step, self.unanswered, self.is_ahead = index, action, False
            after = log.foresee(action)
            look = watch.get(index + 1)
            may_go_on = engine.works_alongside and not look and self._has_next(log, after)
            line = engine.receive_line()
            if may_go_on and _SEEMS_TO_SAY[bool(after)](line):
                engine.send({"cmd": "act", "action": untold[0][1]})
                self.is_ahead = True
            claim = self._claim(line)
            self.unanswered = None
            yield index, {"action": value}, claim
            if look:
                look(log)

    def _is_left_open(self, game: AnyGame, action: Any) -> bool:
        left_open = self._script.plugin.left_open
        return bool(left_open and (why := refusal_of(game, action)) and why.clause in left_open)

    def _has_next(self, log: Log[Any], after: AnyGame | None) -> bool:
        """Whether there is another action, and it is one to send."""
        if not (self.untold and self._script.plugin.left_open):
            return bool(self.untold)
        return not self._is_left_open(after or log.game, log.read_action(self.untold[0][1]))

    def state(self, log: Log[Any]) -> Object:
        state = get(self._reply, "state", state_entries, self._script.plugin.records)
        if state.get("over") is True:
            # Some libraries leave out an empty list, and at the end these two can be empty.
            empty = ("legal",) if log.game.winners else ("legal", "winners")
            state = dict.fromkeys(empty, None) | state
            required = ("scores", "winners")
        else:
            required = ("over", "legal")
        for name in required:
            # A null list is an empty one, but these others cannot be empty.
            if name not in state or (state[name] is None and name in ("over", "scores")):
                raise inside(left_out(name), "state")
        return state

    def read(self, state: Object, log: Log[Any]) -> dict[str, Any]:
        plugin = self._script.plugin
        if is_right(state, plugin, log):
            return {}
        return get({"state": state}, "state", read_state, plugin.records, log)

    def _claim(self, line: str) -> Claim:
        reply = self._reply = fields(self._engine.parsed(line), _REPLY_FIELDS)
        accepted = get_even_zero(reply, "ok", boolean)
        return Claim(accepted, "" if accepted else str(reply.get("reason") or "")[:200])


def _where_it_broke(script: Script, log: Log[Any] | None, witness: _EngineWitness) -> Failure:
    """The clauses that the engine should have been applying when it stopped making sense."""
    if not log:
        return failure(None, None, witness.forbidden_by, "")
    if witness.step is not None and witness.unanswered:
        if refusal := refusal_of(log.game, witness.unanswered):
            return failure(log, witness.step, [refusal.clause], "")
        log.step = witness.step
        log.apply(witness.unanswered)
    return failure(
        log, witness.step, script.plugin.records.diagnosis.clauses_behind_last_action(log.game), ""
    )


class Match:
    """A trial under way. Its script is played at once, and can then be made longer."""

    def __init__(
        self,
        script: Script,
        engine: Connection,
        overrides: Readings | None = None,
        watch: Watcher | None = None,
        reported: Iterable[str] = (),
    ) -> None:
        self.trial, self._engine = Trial(script), engine
        self.trial.nulls.reported.update(("legal", "winners"), reported)
        self._witness = _EngineWitness(script, engine, overrides, watch)
        self._run(follow)

    def act(self, action: Object) -> None:
        """Try one more action."""
        script = self.trial.script
        self._witness.untold.append((len(script.actions), action))
        self.trial.script = Script(script.plugin, script.setup, (*script.actions, action))
        self._run(follow_on)

    def _run(self, loop: Callable[[RecordPlugin, _EngineWitness, Trial], None]) -> None:
        trial, witness = self.trial, self._witness
        try:
            try:
                loop(trial.script.plugin.records, witness, trial)
            except BadInput as error:
                raise self._engine.broken(f"sent a reply that cannot be read: {error}") from None
        except EngineError as error:
            trial.error, trial.failure = error, _where_it_broke(trial.script, trial.log, witness)
        else:
            if witness.is_ahead:
                self._engine.drop_reply()


def play(
    script: Script,
    engine: Connection,
    overrides: Readings | None = None,
    watch: Watcher | None = None,
    reported: Iterable[str] = (),
) -> Trial:
    """Play a script.

    With `overrides`, the reference plays other readings than those it sends. `reported` has the
    optional fields that other games have shown the engine to report.
    """
    trial, plugin = Match(script, engine, overrides, watch, reported).trial, script.plugin
    trial.reached = reached_by(plugin.records, trial)
    if trial.log:
        trial.rulings_met = frozenset(
            plugin.records.rulings_met(trial.log.game, set(trial.reached.clauses))
        )
    trial.log = None  # A run keeps all its trials, and their games would fill the memory.
    return trial
