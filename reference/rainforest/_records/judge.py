"""Playing one record against the rules."""

from typing import Any

from attrs import Factory, define, evolve

from rainforest._core.errors import BadInput, IllegalAction, IllegalSetup, RuleError
from rainforest._core.game import AnyGame
from rainforest._core.kit import Kit
from rainforest._core.log import Log, Options
from rainforest._core.values import Json, boolean, fields, get, optional
from rainforest._records.failure import (
    Difference,
    Failure,
    compare,
    failure,
    read_state,
    wrongly_accepted,
    wrongly_refused,
)
from rainforest._records.record import STEP_FIELDS, Record, read_record


@define
class Judgement:
    """A record played up to its end, or up to its first fault.

    Attributes:
        log: The game as far as it was followed. None if it never started.
        error: Why the record could not be followed any further.
        compared: The fields of the state that the record reported.
        refusals: By step, each action that was rightly refused, and why.
    """

    record: Record
    log: Log[Any] | None = None
    failure: Failure | None = None
    error: BadInput | None = None
    compared: set[str] = Factory(set)
    refusals: dict[int, tuple[Any, RuleError]] = Factory(dict)

    @property
    def passed(self) -> bool:
        """Whether the whole record conforms."""
        return not (self.failure or self.error)


def refusal_of(game: AnyGame, action: Any) -> IllegalAction | None:
    """Why the game refuses this action, if it does."""
    try:
        game.apply(action)
    except IllegalAction as refusal:
        return refusal.with_traceback(None)
    return None


def judge(record: Record, options: Options) -> Judgement:
    """Follow a record until it ends, breaks a rule or cannot be read."""
    result = Judgement(record)
    try:
        result.failure = _follow(result, evolve(options, quirks=options.quirks | record.quirks))
    except BadInput as error:
        result.error = error.with_traceback(None)
    return result


def _follow(result: Judgement, options: Options) -> Failure | None:
    record = result.record
    try:
        log = result.log = record.kit.open_log(record.setup, record.steps, options)
    except IllegalSetup as refusal:
        if record.refused:
            result.refusals[-1] = (None, refusal)
            return None
        difference = Difference("setup", "refused", "accepted")
        message = options.terms.say(f"The setup is not allowed. {refusal.reason}")
        return failure(None, None, [refusal.clause], message, difference)
    if record.refused:
        return wrongly_refused(record.kit, log, None, None)
    if record.start is not None:
        found = get({"start": record.start}, "start", _read_state, result)
        if fault := compare(record.kit, log, None, found):
            return fault
    for log.step, step in enumerate(record.steps):
        try:
            if fault := _step(result, log, step):
                return fault
        except BadInput as error:
            raise error._inside("steps", log.step) from None
    return None


def _read_state(value: Json, result: Judgement) -> dict[str, Any]:
    assert result.log
    found = read_state(result.record.kit, result.log, value)
    result.compared.update(found)
    return found


def _step(result: Judgement, log: Log[Any], value: Json) -> Failure | None:
    step = fields(value, STEP_FIELDS)
    kit, refused = result.record.kit, None
    if "refused" in step and get(step, "refused", boolean):
        refused = get(step, "action", log.read_action)
        if not (refusal := refusal_of(log.game, refused)):
            return wrongly_refused(kit, log, log.step, refused)
        result.refusals[log.step] = (refused, refusal)
    else:
        try:
            log.play(step)
        except RuleError as refusal:
            action = get(step, "action", log.read_action)
            return wrongly_accepted(log, log.step, str(action), refusal)
    if "expect" not in step:
        return None
    if not refused and log.step == len(result.record.steps) - 1:
        expect = get(step, "expect", fields, frozenset(kit.fields))
        if expect.get("over") is True:
            log.reach_end()
    found: dict[str, Any] = optional(step, "expect", {}, _read_state, result)
    return compare(kit, log, log.step, found, result.refusals.get(log.step))


def game_from_record(kit: Kit, value: Json) -> Any:
    """The game at the end of a record, which has to conform."""
    result = judge(read_record(value, {kit.name: kit}), Options())
    if result.error:
        raise result.error
    if fault := result.failure:
        found = "".join(
            f" {d.subject}: expected {d.expected}, found {d.found}." for d in fault.differences
        )
        if fault.step is None:
            raise IllegalSetup(fault.clauses[0], fault.message + found)
        raise IllegalAction(fault.clauses[0], f"Step {fault.step}: {fault.message}{found}")
    if not result.log:
        refusal = result.refusals[-1][1]
        raise IllegalSetup(refusal.clause, refusal.reason)
    return result.log.game
