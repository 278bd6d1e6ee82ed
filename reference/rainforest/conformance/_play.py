"""This module plays one game on an engine and on the reference, and compares every reply.

A `Script` goes in, and a `PlayResult` comes out. The comparison itself is `_records.follow`, the
loop that also judges logs. `_EngineSource` presents a live engine to that loop.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from typing import Self

from attrs import evolve, frozen

from rainforest._engine.game import FORMAT, AnyGame, refusal_of
from rainforest._engine.ruleset import AnyAction
from rainforest._engine.rulings import Readings
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput, IllegalSetup, inside
from rainforest._io.values import Json, Object, boolean, fields, get, get_even_zero, left_out
from rainforest._records.failure import Failure, RefusedAction, failure, read_state, state_entries
from rainforest._records.follow import Decision, Trace, follow, follow_on
from rainforest._records.log import Log, Options
from rainforest._records.nulls import Nulls
from rainforest._records.result import Reached, reached_by
from rainforest._records.state_fields import state_json
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._replies import REPLY_FIELDS, is_state_right
from rainforest.conformance._transport import Connection, ProtocolError
from rainforest_spec.wording import Phrase, Wording

# These searches decide only whether the next action is sent ahead, and never a verdict.
_SAYS_OK = {True: re.compile('"[oO]k": ?true').search, False: re.compile('"[oO]k": ?false').search}


@frozen
class Script:
    """A game's setup and the actions to try, as JSON. The actions may include illegal ones."""

    plugin: SuitePlugin
    setup: Object
    actions: tuple[Object, ...]

    @classmethod
    def of_game(cls, plugin: SuitePlugin, start: AnyGame, actions: Iterable[AnyAction]) -> Self:
        """Convert a starting position and actions into the JSON that an engine is sent."""
        return cls(plugin, start.to_record()["setup"], tuple(map(plugin.rules.to_json, actions)))

    def up_to(self, length: int) -> Self:
        """Return a copy of the script that has only its first `length` actions."""
        return evolve(self, actions=self.actions[:length])

    def without(self, steps: Iterable[int]) -> Self:
        """Return a copy of the script without the actions at these indexes."""
        dropped = set(steps)
        kept = (action for step, action in enumerate(self.actions) if step not in dropped)
        return evolve(self, actions=tuple(kept))

    def open(self, overrides: Readings | None = None) -> Log[AnyGame]:
        """Return the reference's log of this game at its start, with `overrides` as readings."""
        options = Options(overrides=overrides or {}, literal=True)
        return self.plugin.records.open(self.setup, [], options)

    def played(self) -> Log[AnyGame]:
        """Play the script's legal actions on the reference, and return the log of that game."""
        log = self.open()
        for log.step, value in enumerate(self.actions):
            if not refusal_of(log.game, action := log.read_action(value)):
                log.apply(action)
        return log

    def record(self) -> Object:
        """Return the script as a record, with the state that the rules expect after each step."""
        state_fields = self.plugin.records.fields
        head = {"format": FORMAT, "game": self.plugin.rules.name, "setup": self.setup}
        try:
            log = self.open()
        except IllegalSetup:
            return head | {"refused": True}
        start, steps = state_json(state_fields, log.game), []
        for value in self.actions:
            action = log.read_action(value)
            if not (refusal := refusal_of(log.game, action)):
                log.apply(action)
            elif refusal.clause in self.plugin.left_open:
                continue  # No engine is sent this action.
            refused = {"refused": True} if refusal else {}
            steps.append({"action": value, **refused, "expect": state_json(state_fields, log.game)})
        return head | {"start": start, "steps": steps}


class Cause(Enum):
    """What a failure has been traced to."""

    UNKNOWN = auto()  # Only the symptoms are known.
    MISSING_FIELD = auto()  # A field is null or missing, although other games report it.
    REFUSED_ACTION = auto()  # An action was rightly refused, but changed the game.
    EARLIER_GAME = auto()  # An earlier game left something behind in the engine.
    SETUP_ORDER = auto()  # The engine depends on the order of a list that has none.
    VIEW = auto()  # A view is wrong, or asking for one changed the game.
    READING = auto()  # The engine plays a reading that it did not declare.


@frozen
class Finding:
    """An explanation of one failed game. A diagnostic step returns a new, better one.

    Attributes:
        failure: The failure as the report shows it, with the likeliest clause first.
        error: The way in which the engine broke the protocol, if it did.
        hint: Advice for the engine's author.
        rank: The place of the first clause among all the causes in a run. The likeliest is 0.
    """

    failure: Failure
    cause: Cause = Cause.UNKNOWN
    error: ProtocolError | None = None
    hint: str = ""
    rank: int = 0

    @property
    def is_proven(self) -> bool:
        """Return True if a test has proved which clause is broken, so that it is not a guess."""
        return self.cause in (Cause.SETUP_ORDER, Cause.VIEW, Cause.READING)

    @property
    def may_be_about_a_rule(self) -> bool:
        """Return True unless the engine's only fault is in how it writes its replies."""
        return not self.error or self.error.may_be_about_a_rule

    def traced_to(self, cause: Cause, explanation: Wording, clause: str) -> Self:
        """Return a copy of the finding with a cause, a sentence that explains it, and its clause.

        An earlier game or a refused action explains only how a rule came to be broken, so the
        broken rule stays first. For any other cause, the given clause comes first.
        """
        old = self.failure
        is_indirect = cause in (Cause.EARLIER_GAME, Cause.REFUSED_ACTION) and old.step is not None
        new = old.led_by(old.clauses[0], clause) if is_indirect else old.led_by(clause)
        message = Phrase("{} {}", old.message, explanation)
        return evolve(self, failure=evolve(new, message=message), cause=cause)


@frozen
class FieldsSeen:
    """The names of the state's fields that an engine sent in one game.

    Attributes:
        compared: The fields that were compared with the rules at least once.
        during_play: The fields that the engine is known to report before a game is over.
        not_empty: The fields that at some time were not empty, zero or null.
        missing: The fields that were null or left out at a time when they should not be empty.
    """

    compared: frozenset[str]
    during_play: frozenset[str]
    not_empty: frozenset[str]
    missing: frozenset[str]


@frozen
class PlayResult:
    """How an engine did on one script. The game stops at the first failure.

    Attributes:
        finding: What went wrong, as far as this game alone shows, or None if the game passed.
        last_state: The last state that the engine reported in a game that failed.
        refusals: By step, each action that was rightly refused, and why.
        reached: The clauses, rare cases and coverage points that the game reached.
        rulings_met: The rulings whose reading can have affected the game.
        is_after_other_games: True if the engine had played other games since it was started.
    """

    script: Script
    finding: Finding | None
    last_state: Object
    refusals: Mapping[int, RefusedAction]
    fields: FieldsSeen
    reached: Reached
    rulings_met: frozenset[str]
    is_after_other_games: bool

    @property
    def failure(self) -> Failure | None:
        """Return the step that went wrong and its symptoms, or None if the game passed."""
        return self.finding.failure if self.finding else None

    @property
    def error(self) -> ProtocolError | None:
        """Return the way in which the engine broke the protocol, if it did."""
        return self.finding.error if self.finding else None

    @property
    def progress(self) -> float:
        """Return the index of the step that failed: -1 for the setup, and infinity if none did."""
        if not self.failure:
            return float("inf")
        return -1 if self.failure.step is None else self.failure.step

    @property
    def up_to_failure(self) -> Script:
        """Return the script of a failed game, without the actions after the one that failed."""
        return self.script.up_to(int(self.progress) + 1)

    def with_finding(self, cause: Cause, explanation: Wording, clause: str) -> Self:
        """Return a copy of this failed result with its cause, explanation and clause added."""
        assert self.finding
        return evolve(self, finding=self.finding.traced_to(cause, explanation, clause))

    def with_checked(self, check: str, points: Iterable[str]) -> Self:
        """Return a copy of the result that records what a passed check has covered.

        `points` names the stages of play, seats and so on at which the check was made.
        """
        checked = self.reached.points | {(check, point) for point in points}
        return evolve(self, reached=evolve(self.reached, points=checked))


class _EngineSource:
    """The `TraceSource` for a live engine: it sends each request, and hands over the reply.

    When a reply arrives, the next action is sent before that reply is judged, so that the engine
    and the reference work at the same time. The engine still has only one request at a time.

    Attributes:
        waiting: The actions that have yet to be played, each with its index in the script.
        is_ahead: True if the first waiting action has already been sent.
        step: The index of the action that is being played, or None for the setup.
        unanswered: That action, until the engine has replied to it.
        forbidden_by: The clause that forbids the setup, if one does.
    """

    def __init__(self, script: Script, engine: Connection, overrides: Readings | None) -> None:
        self._script, self._engine, self._overrides = script, engine, overrides
        self._plugin = script.plugin.records
        self._reply: Object = {}
        self.terms = Terms()
        self.waiting = deque(enumerate(script.actions))
        self.is_ahead = False
        self.step: int | None = None
        self.unanswered: AnyAction | None = None
        self.forbidden_by: list[str] = []
        self.last_state: Object = {}
        self.not_empty: set[str] = set()

    def open(self) -> Log[AnyGame]:
        """Start the game on the reference. Raise `IllegalSetup` if the rules forbid the setup."""
        try:
            return self._script.open(self._overrides)
        except IllegalSetup as error:
            self.forbidden_by.append(error.clause)
            raise

    def setup(self) -> Decision:
        """Send the setup to the engine, and return whether the engine accepted it."""
        name, setup = self._plugin.rules.name, self._script.setup
        return self._read_decision(self._engine.ask({"cmd": "new", "game": name, "setup": setup}))

    def steps(self, log: Log[AnyGame]) -> Iterator[tuple[int, Object, Decision]]:
        """Send each queued action to the engine, and yield (index, JSON step, its decision)."""
        engine, waiting = self._engine, self.waiting
        while waiting:
            index, value = waiting.popleft()
            action = log.read_action(value)
            if not self.is_ahead:
                if self._is_left_open(log, log.game, value):
                    continue
                engine.send({"cmd": "act", "action": value})
            self.step, self.unanswered, self.is_ahead = index, action, False
            after = log.preview(action)
            may_send_ahead = (
                engine.can_send_ahead
                and waiting
                and not self._is_left_open(log, after or log.game, waiting[0][1])
            )
            line = engine.receive_line()
            if may_send_ahead and _SAYS_OK[bool(after)](line):
                engine.send({"cmd": "act", "action": waiting[0][1]})
                self.is_ahead = True
            decision = self._read_decision(engine.parse(line))
            self.unanswered = None
            yield index, {"action": value}, decision

    def state(self, log: Log[AnyGame]) -> Object:
        """Return the state in the last reply. Raise `BadInput` if it lacks a required field."""
        state = self.last_state = get(self._reply, "state", state_entries, self._plugin)
        required = ["over", "legal"]
        if state.get("over") is True:
            # Some libraries leave out an empty list, and a game can end with no winner.
            required = ["scores", "winners"] if log.game.winners else ["scores"]
        for name in required:
            # A null list is an empty one, but `over` and `scores` cannot be empty.
            if name not in state or (state[name] is None and name in ("over", "scores")):
                raise inside(left_out(name), "state")
        self.not_empty.update(filter(state.get, state))
        return state

    def read(self, state: Object, log: Log[AnyGame]) -> dict[str, object]:
        """Return a reported state's fields, parsed for comparison, or {} if it is correct."""
        if is_state_right(state, self._plugin, log):
            return {}
        return get({"state": state}, "state", read_state, self._plugin, log)

    def _is_left_open(self, log: Log[AnyGame], game: AnyGame, action: Object) -> bool:
        """Return True if the action breaks a rule that engines need not enforce, so is not sent."""
        left_open = self._script.plugin.left_open
        refusal = refusal_of(game, log.read_action(action)) if left_open else None
        return bool(refusal and refusal.clause in left_open)

    def _read_decision(self, reply: Object) -> Decision:
        """Store the engine's reply, and return whether it accepted the request, or why not."""
        reply = self._reply = fields(reply, REPLY_FIELDS["act"])
        accepted = get_even_zero(reply, "ok", boolean)
        return Decision(accepted, "" if accepted else str(reply.get("reason") or "")[:200])


class LiveGame:
    """A game in progress on both the engine under test and the reference.

    Making one plays the script. `act` and `view` then go on with the game, and do nothing once it
    has failed. No method raises for an engine's fault: `result` reports it.

    Args:
        overrides: Readings for the reference to play, in place of those sent to the engine.
        reported: Optional fields of the state that other games have shown the engine to report.
    """

    def __init__(
        self,
        script: Script,
        engine: Connection,
        overrides: Readings | None = None,
        reported: Iterable[str] = (),
    ) -> None:
        self._script, self._engine = script, engine
        self._is_after_other_games = engine.games_begun > 0
        self._source = _EngineSource(script, engine, overrides)
        self._trace = Trace(nulls=Nulls(reported={"legal", "winners", *reported}, is_live=True))
        self._error: ProtocolError | None = None
        self._cause = Cause.UNKNOWN
        self._follow(follow)

    @property
    def has_failed(self) -> bool:
        """Return True if the engine has broken a rule or the protocol in this game."""
        return bool(self._trace.failure)

    @property
    def position(self) -> AnyGame:
        """Return the current position on the reference."""
        log: Log[AnyGame] | None = self._trace.log
        assert log
        return log.game

    def act(self, *actions: Object) -> None:
        """Try more actions, legal or not, and compare the engine's reply to each with the rules."""
        if not self.has_failed:
            script = self._script
            self._source.waiting.extend(enumerate(actions, len(script.actions)))
            self._script = Script(script.plugin, script.setup, script.actions + actions)
            self._follow(follow_on)

    def view(self, player: int) -> Json:
        """Return the view that the engine gives a player now, or None if the game has failed."""
        if not self.has_failed:
            with self._catching_errors():
                request = {"cmd": "view", "player": player}
                reply = fields(self._engine.ask(request), REPLY_FIELDS["view"])
                if not get(reply, "ok", boolean):
                    raise self._engine.stop_with_error("declared views, but refused to give one")
                return get(reply, "view", lambda view: view)
            assert self._trace.failure  # The block has ended in a protocol error.
            fault = evolve(self._trace.failure, clauses=(self._script.plugin.view_clause,))
            self._trace.failure, self._cause = fault, Cause.VIEW
        return None

    def result(self) -> PlayResult:
        """Return how the engine has done in this game so far."""
        trace, source, plugin = self._trace, self._source, self._script.plugin.records
        reached = reached_by(plugin, trace)
        rulings = plugin.rulings_met(trace.log.game, set(reached.clauses)) if trace.log else ()
        seen = (trace.compared, trace.nulls.reported, source.not_empty, trace.nulls.in_doubt)
        return PlayResult(
            script=self._script,
            finding=Finding(trace.failure, self._cause, self._error) if trace.failure else None,
            last_state=source.last_state if trace.failure else {},
            refusals=dict(trace.refusals),
            fields=FieldsSeen(*map(frozenset, seen)),
            reached=reached,
            rulings_met=frozenset(rulings),
            is_after_other_games=self._is_after_other_games,
        )

    def _follow(self, loop: Callable[..., None]) -> None:
        """Call `loop` to play the queued actions on the engine and the reference, until one fails.

        `loop` is `follow` for a new game, or `follow_on` to continue one. Errors become the game's
        failure.
        """
        with self._catching_errors():
            loop(self._script.plugin.records, self._source, self._trace)
            if self._source.is_ahead:
                self._engine.discard_reply()

    @contextmanager
    def _catching_errors(self) -> Iterator[None]:
        """Wrap a block, so that a protocol error or bad reply in it fails the game, not the run."""
        try:
            yield
        except BadInput as error:
            self._fail(self._engine.stop_with_error(f"sent a reply that cannot be read: {error}"))
        except ProtocolError as error:
            self._fail(error)

    def _fail(self, error: ProtocolError) -> None:
        """Record a protocol error, with the clauses that the engine should have been applying."""
        log, step, action = self._trace.log, self._source.step, self._source.unanswered
        clauses: Iterable[str] = self._source.forbidden_by
        if log and action and (refusal := refusal_of(log.game, action)):
            clauses = [refusal.clause]
        elif log:
            if action and step is not None:
                log.step = step
                log.apply(action)
            clauses = self._script.plugin.records.diagnosis.clauses_behind_last_action(log.game)
        self._error, self._trace.failure = error, failure(log, step, clauses, "")


def play(
    script: Script,
    engine: Connection,
    overrides: Readings | None = None,
    reported: Iterable[str] = (),
) -> PlayResult:
    """Play a game's setup and actions on an engine, and return whether and how it fails.

    `overrides` are readings for the reference to play in place of those sent to the engine.
    `reported` names optional fields of the state that the engine has reported in other games.
    """
    return LiveGame(script, engine, overrides, reported).result()
