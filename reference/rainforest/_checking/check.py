"""This module judges a stream of records for `rainforest check`, and notices unused options."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

from attrs import Factory, frozen

from rainforest._checking.source import Entry
from rainforest._checking.verdict import Verdict, unreadable, verdict_on
from rainforest._engine.rulings import Readings, all_readings
from rainforest._engine.terms import Grid
from rainforest._games import RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import first_few, folded, shown
from rainforest._io.workers import WorkerLost, in_parallel
from rainforest._records.judge import Judgement
from rainforest._records.log import Options
from rainforest._records.result import Reached, Result, Summary
from rainforest_spec.wording import listed

Use = tuple[Literal["components", "ruling", "quirk", "cells", "text"], str]
"""An option that a record made use of: the kind of option, and its name or value."""


def no_effect(option: str, why: str) -> str:
    """Return the sentence that says that an option had no effect, and why."""
    return f"{option} had no effect: {why}."


def _strings_in(text: str) -> set[str]:
    """Return the lower-cased pieces between a JSON text's quotes, to find words without parsing."""
    pieces = set(text.split('"'))
    for piece in [each for each in pieces if "\\" in each]:
        with suppress(ValueError):
            pieces.add(json.loads(f'"{piece}"'))
    return set(map(folded, pieces))


def uses(judgement: Judgement, text: str, options: Options) -> Iterator[Use]:
    """Yield the command-line options that may have affected a record, each as (kind, name).

    `text` is the record's JSON, which is searched for the words and fields that options name.
    """
    record, plugin, log = judgement.record, judgement.record.plugin, judgement.log
    yield "components", plugin.rules.name
    if plugin.grid_clause:  # Only a game with a board has one.
        yield "cells", ""
    for name in (options.rulings.keys() & plugin.rules.rulings.keys()) - record.declared_rulings():
        yield "ruling", name
    if not judgement.passed or (log and log.inferred):
        for name in options.quirks.intersection(plugin.quirks) - record.quirks:
            yield "quirk", name
    if named := options.terms.words.keys() | options.terms.ignored:
        yield from (("text", each) for each in named & _strings_in(text))


def unused(options: Options, used: Collection[Use]) -> Iterator[str]:
    """Yield a warning for each command-line option that was given but affected no record."""
    for game in options.components:
        if ("components", game) not in used:
            why = f"its list is for {game}, and no record is of that game"
            yield no_effect("--components", why)
    for name in options.rulings:
        if ("ruling", name) not in used:
            why = "each record declares its own reading, or is of another game"
            yield no_effect(f"--ruling {name}", why)
    for name in sorted(options.quirks):
        if ("quirk", name) not in used:
            yield no_effect(f"--quirk {name}", "no record needed it")
    terms = options.terms
    if terms.cells != Grid() and ("cells", "") not in used:
        why = "no record is of a game with a board"
        yield no_effect("--coordinates, --center or a map of cells", why)
    for flag, names in (("--word", terms.words), ("--ignore-field", terms.ignored)):
        elsewhere = (name for name in sorted(names) if name not in options.components_text)
        if absent := [shown(name) for name in elsewhere if ("text", name) not in used]:
            why = f"no record has {listed(absent, 'or')}"
            yield no_effect(f"{flag} (or its entry in --terms)", why)


Candidates = dict[str, list[Readings]]

T = TypeVar("T")

_BATCH_CHARACTERS = 1 << 19
_BATCH_RECORDS = 256
_MOST_NAMED = 10


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Group the entries, in order, into lists of limited size to send to worker processes."""
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _judge_batch(
    options: Options,
    extract: Callable[[Verdict], T],
    setup_only: bool,
    batch: list[Entry],
) -> list[tuple[T | Result, set[Use]]]:
    """Judge each record of a batch, and return `extract(verdict)` and the options used for each.

    An entry that cannot be read as a record gives an error result and no options.
    """
    done: list[tuple[T | Result, set[Use]]] = []
    for entry in batch:
        try:
            verdict = verdict_on(entry, options, setup_only)
        except BadInput as error:
            done.append((unreadable(entry, error), set()))
        else:
            done.append((extract(verdict), set(uses(verdict.judgement, entry.text, options))))
    return done


def judge_each(
    entries: Iterable[Entry],
    options: Options,
    summary: Summary,
    jobs: int,
    extract: Callable[[Verdict], T],
    setup_only: bool = False,
) -> Iterator[T | Result]:
    """Judge the entries in `jobs` processes, and yield `extract(verdict)` for each, in order.

    An entry that is no record gives an error result instead, and so does a worker that dies. At
    the end, `summary` gets a note on each option that affected no record.
    """
    work = partial(_judge_batch, options, extract, setup_only)
    singly = (work([entry]) for entry in entries)
    used: set[Use] = set()
    try:
        for batch in in_parallel(work, _batches(entries), jobs) if jobs > 1 else singly:
            for extracted, more in batch:
                used |= more
                yield extracted
    except WorkerLost as loss:
        message = f"{loss}, perhaps for lack of memory; the remaining records were not judged"
        yield Result("--jobs", "error", message=message)
    if used:  # If no record was read, the errors say enough.
        summary.notes += unused(options, used)


@frozen
class _Checked:
    """This holds a record's result, and what the record adds to the run's summary.

    Attributes:
        fitting: The candidate readings under which the record conforms. None if it conforms under
            no readings at all, and so says nothing about them.
    """

    result: Result
    game: str = ""
    reached: Reached = Factory(Reached)
    compared: set[str] = Factory(set)
    unchecked: list[str] = Factory(list)
    fitting: list[Readings] | None = None


def _unchecked(result: Judgement) -> list[str]:
    """Return phrases such as "no end to the game" for what a passing record left untested.

    The list is empty for a record that did not pass.
    """
    log = result.log
    if not log or not result.passed:
        return []
    gaps = []
    if not result.refusals:
        gaps.append("no refused action, so nothing shows that illegal ones are stopped")
    if not log.game.is_over:
        gaps.append("no end to the game")
    elif not {"scores", "winners"} <= result.compared:
        gaps.append("no final scores or no winners")
    return gaps + log.unknown


def _checked(candidates: Candidates, verdict: Verdict) -> _Checked:
    """Return a judged record's result together with its coverage, for the run's summary.

    `candidates` holds, by game, the combinations of readings that fit all records so far. If this
    record passes under any readings, the combinations under which it fails are removed in place.
    """
    judged, game = verdict.judgement, verdict.judgement.record.plugin.rules.name
    if verdict.result.status == "skip":
        return _Checked(verdict.result)
    fitting = None
    if judged.passed or verdict.change:
        fitting = candidates[game] = list(filter(verdict.fit.passes, candidates[game]))
    return _Checked(
        verdict.result, game, judged.reached, judged.compared, _unchecked(judged), fitting
    )


def check(
    entries: Iterable[Entry], options: Options, summary: Summary, jobs: int = 1
) -> Iterator[Result]:
    """Check each record against the rules, yield its result in order, and update `summary`."""
    candidates: Candidates = {
        name: list(all_readings(plugin.rules.rulings)) for name, plugin in RECORD_PLUGINS.items()
    }
    empty: list[str] = []
    for done in judge_each(entries, options, summary, jobs, partial(_checked, candidates)):
        checked = _Checked(done) if isinstance(done, Result) else done
        summary.counts[checked.result.status] += 1
        if checked.result.status == "skip" and len(empty) < _MOST_NAMED:
            empty.append(checked.result.id)
        if name := checked.game:
            coverage = summary.coverage(RECORD_PLUGINS[name])
            coverage.reached.merge(checked.reached)
            coverage.compared |= checked.compared
            coverage.inferred.update(checked.result.inferred)
            coverage.unchecked.update(checked.unchecked)
            if checked.fitting is not None:
                coverage.fitting = candidates[name] = [
                    r for r in candidates[name] if r in checked.fitting
                ]
        yield checked.result
    if empty:
        named = first_few(empty, summary.counts["skip"])
        summary.notes.append(f"Skipped, with no step and no expectation: {named}.")
