"""This module plays one record against the rules."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from attrs import define, evolve

from rainforest._engine.arguments import as_parsed
from rainforest._engine.game import AnyGame
from rainforest._io.errors import BadInput, IllegalAction, IllegalSetup, inside, within
from rainforest._io.values import Json, Object, boolean, fields, get, ignoring, optional
from rainforest._records.failure import read_state, state_entries
from rainforest._records.follow import Decision, Trace, follow
from rainforest._records.log import Log, Options, start_at
from rainforest._records.plugin import RecordPlugin
from rainforest._records.record import STEP_FIELDS, Record, read_record
from rainforest._records.result import Reached, Status, reached_by
from rainforest_spec.clause import CLAUSES
from rainforest_spec.wording import Phrase


@define
class Judgement(Trace):
    """A judgement is the trace of a record. `error` says why the rest could not be read."""

    record: Record
    error: BadInput | None = None

    @cached_property
    def reached(self) -> Reached:
        """Return how often each clause applied in the record, and each rare case came up."""
        return reached_by(self.record.plugin, self)

    @property
    def passed(self) -> bool:
        """Return True if the whole record was read and conforms."""
        return not (self.failure or self.error)

    @property
    def is_empty(self) -> bool:
        """Return True if the record passed only because it has nothing to check but its setup."""
        # A position is checked too, since the rules may not allow it.
        checked = self.record.steps or self.record.position or self.compared or self.setup_refusal
        return self.passed and not checked

    @property
    def status(self) -> Status:
        """Return the status under which a report counts the record."""
        if self.error:
            return "error"
        if self.failure:
            return "fail"
        return "skip" if self.is_empty else "pass"

    @property
    def verdict(self) -> str:
        """Return the outcome as the end of a sentence about the record: "fails at step 3"."""
        if self.error:
            return "cannot be read to its end"
        if fault := self.failure:
            return "fails at its setup" if fault.step is None else f"fails at step {fault.step}"
        if self.is_empty:
            return "has no step and no expectation, so nothing was checked"
        unfinished = self.log and not self.log.game.is_over
        return "follows the rules as far as it goes" if unfinished else "follows the rules"


class _RecordSource:
    """This is the `TraceSource` for a record. `path` leads to the step that is being read."""

    def __init__(self, record: Record, options: Options) -> None:
        self._record, self._options, self.terms = record, options, options.terms
        self._step: Object | None = None
        self.path: tuple[str | int, ...] = ()

    def open(self) -> Log[AnyGame]:
        record, options = self._record, self._options
        options = evolve(options, quirks=options.quirks | record.quirks)
        log = record.plugin.open(record.setup, record.steps, options)
        if record.components is not None:
            with within("components"):
                log.use_components(record.components)
        if record.position is not None:
            with within("position"):
                start_at(record.position, record.plugin.fields, log)
        return log

    def setup(self) -> Decision:
        return Decision(accepted=not self._record.refused)

    def steps(self, log: Log[AnyGame]) -> Iterator[tuple[int, Object, Decision]]:
        accepted, refused = Decision(accepted=True), Decision(accepted=False)
        for index, value in enumerate(self._record.steps):
            self.path = ("steps", index)
            step = self._step = fields(value, STEP_FIELDS)
            yield index, step, refused if optional(step, "refused", False, boolean) else accepted

    def state(self, log: Log[AnyGame]) -> Object:
        record, step = self._record, self._step
        if step is None:
            return optional({"start": record.start}, "start", {}, state_entries, record.plugin)
        if step.get("expect") is None:
            return {}
        state = get(step, "expect", state_entries, record.plugin)
        is_last = log.step == len(record.steps) - 1
        if is_last and not step.get("refused") and state.get("over") is True:
            log.reach_end()
        return state

    def read(self, state: Object, log: Log[AnyGame]) -> dict[str, Any]:
        key = "start" if self._step is None else "expect"
        return get({key: state}, key, read_state, self._record.plugin, log)


def judge(record: Record, options: Options) -> Judgement:
    """Replay a record on the reference, and return the outcome, with any failure or read error."""
    result, source = Judgement(record), _RecordSource(record, options)
    try:
        with ignoring(options.terms.ignored):
            follow(record.plugin, source, result)
    except BadInput as error:
        result.error = inside(error, *source.path).with_traceback(None)
    return result


def game_from_record(plugin: RecordPlugin[Any, Any], value: Json) -> Any:
    """Return the game at the end of a record. Raise if it is unreadable or breaks a rule."""
    result = judge(read_record(as_parsed(value), {plugin.rules.name: plugin}), Options())
    if result.error:
        raise result.error
    # A game that cannot start is best explained by the error that opening it raises.
    log = result.log or _RecordSource(result.record, Options()).open()
    if fault := result.failure:
        found = "".join(
            fault.say(Phrase(" {}: expected {}, found {}.", d.subject, d.expected, d.found))
            for d in fault.differences
        )
        message = fault.say(fault.message) + found
        clause = CLAUSES[fault.clauses[0]].id
        if fault.step is None:
            raise IllegalSetup(clause, message)
        raise IllegalAction(clause, f"Step {fault.step}: {message}", log.game.rulings)
    return log.game
