"""The one verdict on a record, which `check`, `replay` and the playground all show."""

from collections import Counter
from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from rainforest._core.errors import BadInput, where
from rainforest._core.kit import Kit
from rainforest._core.log import Options
from rainforest._core.own_fields import ignoring
from rainforest._core.rulings import Readings
from rainforest._records.alternatives import Fit, as_ruling, remedies
from rainforest._records.judge import Judgement, judge
from rainforest._records.record import read_record
from rainforest._records.result import Result
from rainforest._records.source import Entry
from rainforest._records.strange_fields import name_own_fields


@frozen
class Verdict:
    """A record that has been played, and what is to be said of it.

    Attributes:
        judgement: How it was followed. Its failure is the same as the result's.
        fit: Says under which readings it conforms.
        change: The change of readings that alone would make it conform, if there is one.
    """

    judgement: Judgement
    result: Result
    fit: Fit
    change: Readings = Factory(dict)


def unreadable(entry: Entry, error: BadInput) -> Result:
    """The result for input that could not be read."""
    place = where(error)
    if entry.number and not error.place:
        line = f"the record from line {entry.line}" if "\n" in entry.text else f"line {entry.line}"
        place = f"{line}, {place}" if place else line
    message = f"{place}: {error.cause}" if place else error.cause
    return Result(entry.id, "error", message=message, cause=error.cause, place=place)


def verdict_on(entry: Entry, games: Mapping[str, Kit], options: Options) -> Verdict:
    """Judge an entry of a file. Raises `BadInput` if it is no record at all."""
    value = entry.json()
    try:
        with ignoring(options.terms.ignored):
            record = read_record(value, games)
    except BadInput as error:
        name_own_fields(error, value, games, options)
        raise
    judgement = judge(record, options)
    fit = Fit(judgement, options)
    hints, change = ([], {}) if judgement.passed else remedies(judgement, options, fit)
    title = ", ".join(filter(None, (f"line {entry.line}", judgement.record.id)))
    result = Result(entry.id, judgement.status, title)
    if judgement.error:
        name_own_fields(judgement.error, value, games, options)
        result = unreadable(entry, judgement.error)
    elif judgement.failure:
        judgement.failure = as_ruling(judgement.failure, change)
        result = evolve(result, failure=judgement.failure)
    elif judgement.is_empty:
        message = "nothing was checked, since it has no step and no expectation"
        result = evolve(result, message=message)
    inferred = judgement.log.inferred if judgement.log else Counter()
    return Verdict(judgement, evolve(result, hints=tuple(hints), inferred=inferred), fit, change)
