"""This module gives the verdict on one record, for `check`, `replay` and the playground."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping

from attrs import Factory, evolve, frozen

from rainforest._engine.rulings import Readings
from rainforest._io.errors import BadInput, own_fields_in, where
from rainforest._io.values import Json, fields, ignoring, shown
from rainforest._records.alternatives import Fit, as_ruling, remedies
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.plugin import RecordPlugin
from rainforest._records.record import STEP_FIELDS, read_record
from rainforest._records.result import Result
from rainforest._records.source import Entry
from rainforest_spec.wording import listed

_MOST_NAMED = 50


def _errors(value: Json, games: Mapping[str, RecordPlugin], options: Options) -> Iterator[BadInput]:
    """Yield the error that stops a record from being read, then any error in each step's JSON."""
    with ignoring(options.terms.ignored):
        record = read_record(value, games)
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


def _own_fields(
    error: BadInput, value: Json, games: Mapping[str, RecordPlugin], options: Options
) -> list[str]:
    """Return the sorted names of a record's unrecognised JSON fields, which a user may ignore.

    `error` reports only the first. The record is read again, ignoring those found, to find more.
    """
    names: set[str] = set()
    found = set(own_fields_in(error))
    while not found <= names and len(names) < _MOST_NAMED:
        names |= found
        terms = evolve(options.terms, ignored=options.terms.ignored | names)
        try:
            errors = list(_errors(value, games, evolve(options, terms=terms)))
        except BadInput as other:
            errors = [other]
        found = {name for each in errors for name in own_fields_in(each)}
    return sorted(names)[:_MOST_NAMED]


def _suggest_ignoring(
    error: BadInput, value: Json, games: Mapping[str, RecordPlugin], options: Options
) -> None:
    """If `error` is about an unrecognised JSON field, append advice on `--ignore-field` to it."""
    if names := _own_fields(error, value, games, options):
        flags = shlex.join(word for name in names for word in ("--ignore-field", name))
        error.cause = (
            f"{error.cause.rstrip('.')}{'' if error.cause.endswith('?') else '.'} "
            f"If the log has {listed(map(shown, names))} for its own purposes, give {flags}, "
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


def verdict_on(
    entry: Entry, games: Mapping[str, RecordPlugin], options: Options, setup_only: bool = False
) -> Verdict:
    """Parse and replay one record of a file, and return whether it conforms, with any hints.

    Raise `BadInput` if the entry is not a record at all. With `setup_only`, the record's start and
    steps are left unread.
    """
    value = entry.json()
    try:
        with ignoring(options.terms.ignored):
            record = read_record(value, games)
    except BadInput as error:
        _suggest_ignoring(error, value, games, options)
        raise
    judgement = judge(evolve(record, start=None, steps=[]) if setup_only else record, options)
    fit = Fit(judgement, options)
    hints, change = ([], {}) if judgement.passed else remedies(judgement, options, fit)
    title = ", ".join(filter(None, (f"line {entry.line}", judgement.record.id)))
    result = Result(entry.id, judgement.status, title)
    if judgement.error:
        _suggest_ignoring(judgement.error, value, games, options)
        result = unreadable(entry, judgement.error)
    elif judgement.failure:
        judgement.failure = as_ruling(judgement.failure, change)
        result = evolve(result, failure=judgement.failure)
    elif judgement.is_empty:
        message = "nothing was checked, since the record has no step and no expectation"
        result = evolve(result, message=message)
    inferred = judgement.log.inferred if judgement.log else Counter()
    return Verdict(judgement, evolve(result, hints=tuple(hints), inferred=inferred), fit, change)
