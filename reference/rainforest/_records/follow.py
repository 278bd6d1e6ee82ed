"""The one loop that holds another engine's game against the rules, from a log or live."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from attrs import Factory, define

from rainforest._core.errors import IllegalSetup, RuleError, refusal_in
from rainforest._core.game import refusal_of
from rainforest._core.kit import Kit
from rainforest._core.log import Log
from rainforest._core.terms import Terms
from rainforest._core.values import Object, get
from rainforest._records.failure import Difference, Failure, compare, failure
from rainforest._records.nulls import Nulls, explained
from rainforest_spec.clause import Refusal
from rainforest_spec.wording import Phrase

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


def follow(kit: Kit, witness: Witness, result: Followed) -> None:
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
        result.failure = _wrong_state(kit, witness, log, None, result)
    else:
        result.failure = _wrongly_refused(kit, log, None, claim)
    follow_on(kit, witness, result)


def follow_on(kit: Kit, witness: Witness, result: Followed) -> None:
    """Follow the steps that the witness has yet to tell, unless there has been a fault."""
    if result.failure or not (log := result.log):
        return
    for index, step, claim in witness.steps(log):
        log.step = index
        wrong = _wrong_claim(kit, log, step, claim, result)
        result.failure = wrong or _wrong_state(kit, witness, log, index, result)
        if result.failure:
            return


def _wrong_state(
    kit: Kit, witness: Witness, log: Log[Any], step: int | None, result: Followed
) -> Failure | None:
    if not (state := witness.state(log)):
        return None
    state = result.nulls.sift(state, kit, log, step)
    result.compared.update(state)
    if result.nulls.in_doubt and (earlier := result.nulls.earlier_fault(kit, log)):
        return earlier
    if not (found := witness.read(state, log)):
        return None
    refused = None if step is None else result.refusals.get(step)
    fault = compare(kit, log, step, found, refused)
    return fault and explained(fault, state)


def _wrong_claim(
    kit: Kit, log: Log[Any], step: Object, claim: Claim, result: Followed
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
        return _wrongly_refused(kit, log, action, claim)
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


def _wrongly_refused(kit: Kit, log: Log[Any], action: Any, claim: Claim) -> Failure:
    """An action, or with None the setup, that should have been accepted."""
    what = action or f"a setup for {log.game.players} players"
    message = Phrase("Refused, but allowed: {}.", what)
    if claim.reason:
        message = Phrase("{} The engine says: {}", message, claim.reason)
    difference = Difference("action" if action else "setup", "accepted", "refused")
    step = log.step if action else None
    return failure(log, step, kit.diagnosis.permits(log.game, action), message, difference)
