"""The one loop that compares another engine's game with the reference, step by step.

Where the rules have nothing, both meanings are right. Where they have entries, null is wrong if the
engine reports that field elsewhere, and otherwise says that it does not report it. A final state
shows nothing either way, since an engine may well give its scores only then.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple, Protocol

from attrs import Factory, define, evolve

from rainforest._engine.game import refusal_of
from rainforest._engine.terms import Terms
from rainforest._io.errors import IllegalSetup, RuleError, refusal_in
from rainforest._io.values import Object, get, shown
from rainforest._records.failure import Difference, Failure, compare, failure, read_state
from rainforest._records.log import Log
from rainforest._records.plugin import RecordPlugin
from rainforest._records.state_fields import is_same
from rainforest_spec.clause import Refusal
from rainforest_spec.wording import Phrase, listed


@define
class Nulls:
    """What one game has shown of an engine's nulls.

    Attributes:
        reported: The fields that it is known to report.
        seen: The fields that it has sent as null.
        in_doubt: For a field not known to be reported, the step and the number of moves at which
            it was first null though the rules have entries.
    """

    reported: set[str] = Factory(set)
    seen: set[str] = Factory(set)
    in_doubt: dict[str, tuple[int | None, int]] = Factory(dict)

    def sift(self, state: Object, plugin: RecordPlugin, log: Log[Any], step: int | None) -> Object:
        """A state without the nulls that may mean "not reported", of which a note is kept."""
        if None in state.values() and not _is_deliberate(state):
            state = dict(state)
            for name in [name for name, value in state.items() if value is None]:
                self.seen.add(name)
                # Whoever gives the final scores is taken to say who has won.
                if name in self.reported or (name == "winners" and _has_final_scores(state, log)):
                    continue
                del state[name]
                field = plugin.fields[name]
                if name not in self.in_doubt and not is_same(
                    field.read(None, log), field.of(log.game)
                ):
                    self.in_doubt[name] = step, len(log.moves)
        if not self.reported.issuperset(state) and not log.game.is_over:
            self.reported.update(state)
        return state

    def earlier_fault(self, plugin: RecordPlugin, log: Log[Any]) -> Failure | None:
        """The first null that turns out to be wrong, now that its field has been reported."""
        for name, (step, moves) in self.in_doubt.items():
            if name in self.reported:
                then = copy(log)
                then.moves = log.moves[:moves]
                then.game = then.moves[-1].game if moves else log.start
                fault = compare(plugin, then, step, read_state({name: None}, plugin, then))
                return fault and explained(fault, {name: None})
        return None


def _is_deliberate(state: Object) -> bool:
    """A struct would have `over`, or something set. A state with neither is there for its nulls."""
    return "over" not in state and all(value is None for value in state.values())


def _has_final_scores(state: Object, log: Log[Any]) -> bool:
    return state.get("scores") is not None and log.game.is_over


def explained(fault: Failure, state: Object) -> Failure:
    """The failure, with a word on any of its wrong fields that may only have been left unset."""
    wrong = {
        each.subject: state[each.subject] for each in fault.differences if each.subject in state
    }
    if "over" in wrong:  # An engine that takes the game for over has good reason for its nulls.
        return fault
    nulls = [shown(name) for name, value in wrong.items() if value is None]
    if nulls:
        note = f"Null for {listed(nulls)} says that there is none; leave out what is not reported."
    elif list(wrong.values()) in ([0], [-1]):
        # A broken rule would most likely have shown in another field too.
        [(name, value)] = wrong.items()
        note = (
            f"If {value} for {shown(name)} is only a number that was not set, send null, "
            "by a type such as Go's *int."
        )
    else:
        return fault
    return evolve(fault, message=Phrase("{} {}", fault.message, note))


SETUP = -1
"""Stands for the setup among the steps."""


class Claim(NamedTuple):
    """Whether the other engine accepted a setup or an action, and any reason that it gave."""

    accepted: bool
    reason: str = ""


class Witness(Protocol):
    """Tells what the other engine did: a log from its text, a live engine by being asked."""

    terms: Terms

    def open(self) -> Log[Any]:
        """The reference at the start of the game. It raises `IllegalSetup` if there is none."""

    def setup(self) -> Claim:
        """What it made of the setup."""

    def steps(self, log: Log[Any]) -> Iterator[tuple[int, Object, Claim]]:
        """Each step's index, the step as a record writes it, and what it made of the action."""

    def state(self, log: Log[Any]) -> Object:
        """The fields of the state that it reported with its last claim, as JSON."""

    def read(self, state: Object, log: Log[Any]) -> dict[str, Any]:
        """Those fields ready to compare; or none of them, if they are known to be right."""


@define(kw_only=True)
class Followed:
    """A game that was followed to its end, or to its first fault.

    Attributes:
        log: The game as far as it was followed. None if it never started.
        compared: The fields of the state that were reported.
        refusals: By step, each action that was rightly refused, and why.
    """

    log: Log[Any] | None = None
    failure: Failure | None = None
    compared: set[str] = Factory(set)
    refusals: dict[int, tuple[Any, Refusal]] = Factory(dict)
    nulls: Nulls = Factory(Nulls)


def follow(plugin: RecordPlugin, witness: Witness, result: Followed) -> None:
    """Fill in the result. If the witness raises, it has all that went before."""
    try:
        log = result.log = witness.open()
    except IllegalSetup as error:
        if witness.setup().accepted:
            result.failure = _forbidden_setup(refusal_in(error), witness.terms)
        else:
            result.refusals[SETUP] = None, refusal_in(error)
        return

    claim = witness.setup()
    if claim.accepted:
        result.failure = _wrong_state(plugin, witness, log, None, result)
    else:
        result.failure = _wrongly_refused(plugin, log, None, claim)
    follow_on(plugin, witness, result)


def follow_on(plugin: RecordPlugin, witness: Witness, result: Followed) -> None:
    """Follow the steps that the witness has yet to tell, unless there has been a fault."""
    if result.failure or not (log := result.log):
        return
    for index, step, claim in witness.steps(log):
        log.step = index
        wrong = _wrong_claim(plugin, log, step, claim, result)
        result.failure = wrong or _wrong_state(plugin, witness, log, index, result)
        if result.failure:
            return


def _wrong_state(
    plugin: RecordPlugin, witness: Witness, log: Log[Any], step: int | None, result: Followed
) -> Failure | None:
    if not (state := witness.state(log)):
        return None
    state = result.nulls.sift(state, plugin, log, step)
    result.compared.update(state)
    if result.nulls.in_doubt and (earlier := result.nulls.earlier_fault(plugin, log)):
        return earlier
    if not (found := witness.read(state, log)):
        return None
    refused = None if step is None else result.refusals.get(step)
    fault = compare(plugin, log, step, found, refused)
    return fault and explained(fault, state)


def _wrong_claim(
    plugin: RecordPlugin, log: Log[Any], step: Object, claim: Claim, result: Followed
) -> Failure | None:
    """Play an action that was accepted, or note why it was rightly refused."""
    if claim.accepted:
        try:
            log.play(step)
        except RuleError as error:
            return _wrongly_accepted(log, get(step, "action", log.read_action), refusal_in(error))
        return None
    action = get(step, "action", log.read_action)
    if not (refusal := refusal_of(log.game, action)):
        return _wrongly_refused(plugin, log, action, claim)
    result.refusals[log.step] = action, refusal
    return None


def _forbidden_setup(why: Refusal, terms: Terms) -> Failure:
    message = Phrase("A game cannot start like this. {}", why.reason)
    difference = Difference("setup", "refused", "accepted")
    return Failure(None, (why.clause,), message, (difference,), terms)


def _wrongly_accepted(log: Log[Any], action: Any, why: Refusal) -> Failure:
    message = Phrase("Accepted, but not allowed: {}. {}", action, why.reason)
    difference = Difference("action", "refused", "accepted")
    return failure(log, log.step, [why.clause], message, difference)


def _wrongly_refused(plugin: RecordPlugin, log: Log[Any], action: Any, claim: Claim) -> Failure:
    """An action, or with None the setup, that should have been accepted."""
    what = action or f"a setup for {log.game.players} players"
    message = Phrase("Refused, but allowed: {}.", what)
    if claim.reason:
        message = Phrase("{} The engine says: {}", message, claim.reason)
    difference = Difference("action" if action else "setup", "accepted", "refused")
    step = log.step if action else None
    return failure(
        log, step, plugin.diagnosis.clauses_that_allow(log.game, action), message, difference
    )
