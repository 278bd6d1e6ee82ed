"""Checking a stream of records, on one core or several."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from attrs import Factory, frozen

from rainforest._core.errors import BadInput
from rainforest._core.kit import Kit
from rainforest._core.log import Options
from rainforest._core.rulings import Readings, all_readings
from rainforest._records.effects import Use, unused, uses
from rainforest._records.judge import Judgement
from rainforest._records.result import Result, Summary
from rainforest._records.source import Entry
from rainforest._records.tally import Tally
from rainforest._records.verdict import Verdict, unreadable, verdict_on
from rainforest._records.workers import WorkerLost, in_parallel
from rainforest_spec.wording import listed

Games = Callable[[], Mapping[str, Kit]]
"""Gives the table of games. A function can be handed to another process; the table cannot."""

Candidates = dict[str, list[Readings]]

_BATCH_CHARACTERS = 1 << 19
_BATCH_RECORDS = 256
_MOST_NAMED = 10


@frozen
class Checked:
    """A record's result, with what it adds to the picture of the whole run.

    Attributes:
        fitting: Those of the candidate readings under which it conforms. None if there are no
            readings at all under which it does, so that it says nothing about them.
        used: The options that may have borne on it.
    """

    result: Result
    game: str = ""
    tally: Tally = Factory(Tally)
    compared: set[str] = Factory(set)
    unchecked: list[str] = Factory(list)
    fitting: list[Readings] | None = None
    used: frozenset[Use] = frozenset()


def _unchecked(result: Judgement) -> list[str]:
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


def _checked(verdict: Verdict, candidates: Candidates, used: frozenset[Use]) -> Checked:
    """What a verdict adds to the run. `candidates` fit all the records so far."""
    judged, game = verdict.judgement, verdict.judgement.record.kit.name
    if verdict.result.status == "skip":
        return Checked(verdict.result, used=used)
    fitting = None
    if judged.passed or verdict.change:
        fitting = candidates[game] = list(filter(verdict.fit.passes, candidates[game]))
    return Checked(
        verdict.result, game, judged.tally, judged.compared, _unchecked(judged), fitting, used
    )


def _check_batch(
    games: Games, options: Options, candidates: Candidates, batch: list[Entry]
) -> list[Checked]:
    checked = []
    for entry in batch:
        try:
            verdict = verdict_on(entry, games(), options)
        except BadInput as error:
            checked.append(Checked(unreadable(entry, error)))
        else:
            used = frozenset(uses(verdict.judgement, entry.text, options))
            checked.append(_checked(verdict, candidates, used))
    return checked


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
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


def _in_parallel(
    work: Callable[[list[Entry]], list[Checked]], entries: Iterable[Entry], jobs: int
) -> Iterator[Checked]:
    try:
        for batch in in_parallel(work, _batches(entries), jobs):
            yield from batch
    except WorkerLost as loss:
        message = f"{loss}, perhaps for want of memory; the remaining records were not judged"
        yield Checked(Result("--jobs", "error", message=message))


def check(
    entries: Iterable[Entry], games: Games, options: Options, summary: Summary, jobs: int = 1
) -> Iterator[Result]:
    """The result for each record, in order. The summary is filled in as they go by."""
    candidates: Candidates = {
        name: list(all_readings(kit.rulings)) for name, kit in games().items()
    }
    work = partial(_check_batch, games, options, candidates)
    one_by_one = (checked for entry in entries for checked in work([entry]))
    used: set[Use] = set()
    empty: list[str] = []
    for checked in _in_parallel(work, entries, jobs) if jobs > 1 else one_by_one:
        summary.counts[checked.result.status] += 1
        used |= checked.used
        if checked.result.status == "skip" and len(empty) < _MOST_NAMED:
            empty.append(checked.result.id)
        if name := checked.game:
            coverage = summary.coverage(games()[name])
            coverage.tally.merge(checked.tally)
            coverage.compared |= checked.compared
            coverage.inferred.update(checked.result.inferred)
            coverage.unchecked.update(checked.unchecked)
            if checked.fitting is not None:
                coverage.fitting = candidates[name] = [
                    r for r in candidates[name] if r in checked.fitting
                ]
        yield checked.result
    if empty:
        if rest := summary.counts["skip"] - len(empty):
            empty.append(f"{rest:,} more")
        summary.notes.append(f"Skipped, with no step and no expectation: {listed(empty)}.")
    if used:  # It is empty only if no record was read, and then there is a plainer thing to say.
        summary.notes += unused(options, used)
