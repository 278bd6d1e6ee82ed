"""This module gives the verdict on one record, for `check`, `replay` and the playground."""

import shlex
from collections import Counter
from collections.abc import Iterator

from attrs import Factory, evolve, frozen

from rainforest._checking.alternatives import Fit, remedies
from rainforest._checking.source import Entry
from rainforest._engine.rulings import Readings
from rainforest._games import RECORD_PLUGINS
from rainforest._io.errors import BadInput, own_fields_in, where
from rainforest._io.values import Json, fields, ignoring, shown
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.record import STEP_FIELDS, read_record
from rainforest._records.result import Result
from rainforest_spec.wording import listed

_MOST_NAMED = 50


def _errors(value: Json, options: Options) -> Iterator[BadInput]:
    """Yield the error that stops a record from being read, then any error in each step's JSON."""
    try:
        record = read_record(value, RECORD_PLUGINS)
    except BadInput as error:
        yield error
        return
    result = judge(record, options)
    if result.error:
        yield result.error
    for step in record.steps:
        try:
            entries = fields(step, STEP_FIELDS)
            fields(entries.get("expect") or {}, frozenset(record.plugin.fields))
            if result.log:
                result.log.read_action(entries.get("action"))
        except BadInput as error:
            yield error


def _suggest_ignoring(error: BadInput, value: Json, options: Options) -> None:
    """If `error` is about an unrecognised JSON field, append advice on `--ignore-field` to it.

    The advice names all such fields. The record is read again, ignoring those found, to find more.
    """
    names, found = set[str](), set(own_fields_in(error))
    while not found <= names and len(names) < _MOST_NAMED:
        names |= found
        terms = evolve(options.terms, ignored=options.terms.ignored | names)
        with ignoring(terms.ignored):
            errors = _errors(value, evolve(options, terms=terms))
            found = {name for each in errors for name in own_fields_in(each)}
    if named := sorted(names)[:_MOST_NAMED]:
        flags = shlex.join(word for name in named for word in ("--ignore-field", name))
        error.cause = (
            f"{error.cause.rstrip('.')}{'' if error.cause.endswith('?') else '.'} "
            f"If the log has {listed(map(shown, named))} for its own purposes, give {flags}, "
            'or list such names as "ignore_fields" in the --terms file.'
        )


@frozen
class Verdict:
    """A verdict has a record that has been played, and the result to report for the record.

    Attributes:
        judgement: The record's trace. Its failure is the same as the result's.
        fit: Says under which readings the record conforms.
        change: The changed readings that alone would make the record conform, if there are any.
    """

    judgement: Judgement
    result: Result
    fit: Fit
    change: Readings = Factory(dict)


def unreadable(entry: Entry, error: BadInput) -> Result:
    """Return the error result for an entry that could not be read."""
    place = where(error)
    if entry.number and not error.place:
        line = f"the record from line {entry.line}" if "\n" in entry.text else f"line {entry.line}"
        place = f"{line}, {place}" if place else line
    message = f"{place}: {error.cause}" if place else error.cause
    return Result(entry.id, "error", message=message, cause=error.cause, place=place)


def verdict_on(entry: Entry, options: Options, setup_only: bool = False) -> Verdict:
    """Parse and replay one record of a file, and return whether it conforms, with any hints.

    Raise `BadInput` if the entry is not a record at all. With `setup_only`, the record's start and
    steps are left unread.
    """
    value = entry.json()
    try:
        with ignoring(options.terms.ignored):
            record = read_record(value, RECORD_PLUGINS)
    except BadInput as error:
        _suggest_ignoring(error, value, options)
        raise
    judgement = judge(evolve(record, start=None, steps=[]) if setup_only else record, options)
    fit = Fit(judgement, options)
    hints, change = ([], {}) if judgement.passed else remedies(judgement, options, fit)
    title = ", ".join(filter(None, (f"line {entry.line}", judgement.record.id)))
    result = Result(entry.id, judgement.status, title)
    if judgement.error:
        _suggest_ignoring(judgement.error, value, options)
        result = unreadable(entry, judgement.error)
    elif judgement.failure:
        if change:
            judgement = evolve(judgement, failure=judgement.failure.as_ruling(change))
        result = evolve(result, failure=judgement.failure)
    elif judgement.is_empty:
        message = "nothing was checked, since the record has no step and no expectation"
        result = evolve(result, message=message)
    inferred = judgement.log.inferred if judgement.log else Counter()
    return Verdict(judgement, evolve(result, hints=tuple(hints), inferred=inferred), fit, change)
