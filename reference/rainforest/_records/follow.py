"""This module has the one loop that compares another engine's game with the reference.

A `TraceSource` says what the other engine did: a record from its text, a live engine by being
asked. `follow` plays the same actions on the reference, and writes the outcome in a `Trace`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from attrs import Factory, define

from rainforest._engine.game import AnyGame, refusal_of
from rainforest._engine.ruleset import AnyAction
from rainforest._engine.terms import Terms
from rainforest._io.errors import IllegalSetup, RuleError, refusal_in
from rainforest._io.values import Object, get
from rainforest._records.failure import Difference, Failure, RefusedAction, compare, failure
from rainforest._records.log import Log
from rainforest._records.nulls import Nulls, explained
from rainforest._records.plugin import RecordPlugin
from rainforest_spec.clause import Refusal
from rainforest_spec.wording import Phrase


class Decision(NamedTuple):
    """This says whether the other engine accepted a setup or an action, and any reason it gave."""

    accepted: bool
    reason: str = ""


class TraceSource(Protocol):
    """A trace source is a record or a live engine, and says what that engine did in one game."""

    terms: Terms

    def open(self) -> Log[AnyGame]:
        """Start this game on the reference and return its log, or raise `IllegalSetup`."""

    def setup(self) -> Decision:
        """Return whether the other engine accepted the setup."""

    def steps(self, log: Log[AnyGame]) -> Iterator[tuple[int, Object, Decision]]:
        """Yield each step's index, the step as a record has it, and whether it was accepted."""

    def state(self, log: Log[AnyGame]) -> Object:
        """Return the state that the engine reported with its latest decision, as JSON."""

    def read(self, state: Object, log: Log[AnyGame]) -> dict[str, Any]:
        """Parse a state that the tested engine reported, and return its fields' values by name.

        Return {} if the state is already known to be right, so that nothing needs comparing.
        """


@define(kw_only=True)
class Trace:
    """A trace is a game that was compared with the reference, up to its end or its first failure.

    Attributes:
        log: The reference's game as far as it was followed. None if it never started.
        compared: The names of the state's fields that the engine reported.
        refusals: By step, each action that the engine rightly refused, and why.
        setup_refusal: Why the rules forbid the setup, if the engine rightly refused it.
    """

    log: Log[AnyGame] | None = None
    failure: Failure | None = None
    compared: set[str] = Factory(set)
    refusals: dict[int, RefusedAction] = Factory(dict)
    setup_refusal: Refusal | None = None
    nulls: Nulls = Factory(Nulls)


def follow(plugin: RecordPlugin, source: TraceSource, trace: Trace) -> None:
    """Replay a record or a live engine's game on the reference, up to the first disagreement.

    `source` gives the setup and steps. The game played, and any failure, are stored in the empty
    `trace`. If the source raises an exception, `trace` still holds everything up to that point.
    """
    try:
        log = trace.log = source.open()
    except IllegalSetup as error:
        if source.setup().accepted:
            trace.failure = _forbidden_setup(refusal_in(error), source.terms)
        else:
            trace.setup_refusal = refusal_in(error)
        return

    decision = source.setup()
    if decision.accepted:
        trace.failure = _wrong_state(plugin, source, log, None, trace)
    else:
        trace.failure = _wrongly_refused(plugin, log, None, decision)
    follow_on(plugin, source, trace)


def follow_on(plugin: RecordPlugin, source: TraceSource, trace: Trace) -> None:
    """Replay the source's remaining steps on the reference, up to the first disagreement.

    The disagreement is stored in `trace.failure`. Do nothing if there is one already.
    """
    if trace.failure or not (log := trace.log):
        return
    for index, step, decision in source.steps(log):
        log.step = index
        wrong = _wrong_decision(plugin, log, step, decision, trace)
        trace.failure = wrong or _wrong_state(plugin, source, log, index, trace)
        if trace.failure:
            return


def _wrong_state(
    plugin: RecordPlugin, source: TraceSource, log: Log[AnyGame], step: int | None, trace: Trace
) -> Failure | None:
    """Return a failure if the state that the source now reports is wrong, or else None."""
    if not (state := source.state(log)):
        return None
    state = trace.nulls.without_doubtful(state, plugin, log, step)
    trace.compared.update(state)
    if trace.nulls.in_doubt and (earlier := trace.nulls.earlier_fault(plugin, log)):
        return earlier
    if not (found := source.read(state, log)):
        return None
    refused = None if step is None else trace.refusals.get(step)
    fault = compare(plugin, log, step, found, refused)
    return fault and explained(fault, state, trace.nulls.is_live)


def _wrong_decision(
    plugin: RecordPlugin, log: Log[AnyGame], step: Object, decision: Decision, trace: Trace
) -> Failure | None:
    """Return a failure if the engine wrongly accepted or refused the step's action, or else None.

    A rightly accepted action is played on `log`, and a rightly refused one is noted in `trace`.
    """
    if decision.accepted:
        try:
            log.play(step)
        except RuleError as error:
            return _wrongly_accepted(log, get(step, "action", log.read_action), refusal_in(error))
        return None
    action = get(step, "action", log.read_action)
    if not (refusal := refusal_of(log.game, action)):
        return _wrongly_refused(plugin, log, action, decision)
    trace.refusals[log.step] = RefusedAction(action, refusal)
    return None


def _forbidden_setup(why: Refusal, terms: Terms) -> Failure:
    """Return the failure for an illegal setup that the engine accepted."""
    message = Phrase("A game cannot start like this. {}", why.reason)
    difference = Difference("setup", "refused", "accepted")
    return Failure(None, (why.clause,), message, (difference,), terms)


def _wrongly_accepted(log: Log[AnyGame], action: AnyAction, why: Refusal) -> Failure:
    """Return the failure for an illegal action that the engine accepted."""
    message = Phrase("Accepted, but not allowed: {}. {}", action, why.reason)
    difference = Difference("action", "refused", "accepted")
    return failure(log, log.step, [why.clause], message, difference)


def _wrongly_refused(
    plugin: RecordPlugin, log: Log[AnyGame], action: AnyAction | None, decision: Decision
) -> Failure:
    """Return the failure for an engine that refused a legal action (or setup, if that is None)."""
    what = action or f"a setup for {log.game.players} players"
    message = Phrase("Refused, but allowed: {}.", what)
    if decision.reason:
        message = Phrase("{} The engine says: {}", message, decision.reason)
    difference = Difference("action" if action else "setup", "accepted", "refused")
    step = log.step if action else None
    return failure(
        log, step, plugin.diagnosis.clauses_that_allow(log.game, action), message, difference
    )
