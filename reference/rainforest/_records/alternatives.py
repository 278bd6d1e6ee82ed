"""Other ways to read a record under which it conforms: readings, quirks and coordinates."""

from collections.abc import Iterator
from itertools import combinations

from attrs import evolve

from rainforest._core.coordinates import Grid
from rainforest._core.errors import is_unknown_word
from rainforest._core.log import QUIRKS, Options
from rainforest._core.rulings import Readings, all_readings, clause_of
from rainforest._core.values import folded
from rainforest._records.failure import Failure
from rainforest._records.judge import Judgement, judge
from rainforest._records.record import Record

_EARLY_STEPS = 10
"""Wrong coordinates show within this many steps, so a later failure is not put down to them."""


class Fit:
    """Says under which readings a record conforms.

    A game that never meets a ruling goes the same way under all its readings, so the record is
    played again only for readings that can make a difference.
    """

    def __init__(self, result: Judgement, options: Options) -> None:
        self._record, self._options = result.record, options
        self.played: Readings = result.log.game.rulings if result.log else {}
        self._known = [self._finding(result)]

    def _finding(self, result: Judgement) -> tuple[Readings, bool]:
        """The readings that bore on a run of the record, and whether it passed under them."""
        log, kit = result.log, self._record.kit
        if not log:
            return {}, result.passed
        unsure = log.looked_ahead and not result.passed
        met = kit.rulings if unsure else kit.logs.rulings_met(log.game, set(result.tally.clauses))
        readings = log.game.rulings
        return {name: readings[name] for name in met}, result.passed

    def passes(self, readings: Readings) -> bool:
        """Whether the record conforms under these readings, one for each ruling."""
        for condition, passed in self._known:
            if condition.items() <= readings.items():
                return passed
        result = judge(self._record, evolve(self._options, overrides=readings))
        self._known.append(self._finding(result))
        return result.passed

    def changes(self) -> Iterator[dict[str, str]]:
        """Each change of readings under which the record conforms, the smallest first."""
        changes = [
            {name: reading for name, reading in each.items() if self.played.get(name) != reading}
            for each in all_readings(self._record.kit.rulings)
        ]
        for change in sorted(changes, key=len):
            if self.passes({**self.played, **change}):
                yield change


def as_ruling(failure: Failure, change: Readings) -> Failure:
    """A failure that another reading explains is a matter of that ruling, first of all."""
    return failure.led_by(*(clause_of(name).id for name in change))


def _declared(record: Record) -> set[str]:
    """The rulings for which a record names a reading."""
    rulings = {folded(key): value for key, value in record.setup.items()}.get("rulings")
    return set(map(folded, rulings)) if isinstance(rulings, dict) else set()


def _reading_hint(change: Readings, record: Record) -> str:
    named = " and ".join(f"{name}={reading}" for name, reading in change.items())
    conforms = f"It conforms under the reading {named}"
    # A flag only fills in what a record leaves out, so it is no help against the record's own word.
    if not change.keys().isdisjoint(_declared(record)):
        return f'{conforms}, but declares another. Correct its setup\'s "rulings".'
    flags = " ".join(f"--ruling {name}={reading}" for name, reading in change.items())
    return f'{conforms}. Put that in its setup\'s "rulings", or give {flags}.'


def _quirk_hint(quirk: str) -> str:
    return (
        f'It conforms if {QUIRKS[quirk]}. If that is meant, add "{quirk}" to its "quirks", '
        f"or give --quirk {quirk}."
    )


def _grid_hint(grid: Grid) -> str:
    center = f" --center {grid.center[0]},{grid.center[1]}" if any(grid.center) else ""
    return f"It makes sense in other coordinates: try --coordinates {grid.layout}{center}."


def remedies(result: Judgement, options: Options, fit: Fit) -> tuple[list[str], Readings]:
    """Hints that would make a record pass, and the change of readings that alone would."""
    record = result.record
    if change := next(fit.changes(), None):
        return [_reading_hint(change, record)], change
    unused = [name for name in record.kit.logs.quirks if name not in record.quirks | options.quirks]
    for size in range(1, len(unused) + 1):
        for quirks in combinations(unused, size):
            trying = evolve(options, quirks=options.quirks.union(quirks))
            change = next(Fit(judge(record, trying), trying).changes(), None)
            if change is not None:
                readings = [_reading_hint(change, record)] if change else []
                return [*map(_quirk_hint, quirks), *readings], {}
    lenient = evolve(options, quirks=frozenset(record.kit.logs.quirks))
    return list(_hints_on_terms(result, lenient)), {}


def _hints_on_terms(result: Judgement, options: Options) -> Iterator[str]:
    record, fault = result.record, result.failure
    if result.error and is_unknown_word(result.error):
        yield "If the log has words of its own, give each with --word THEIRS=OURS."
    if fault and (fault.step or 0) < _EARLY_STEPS:
        for grid in record.kit.logs.grids:
            if judge(record, evolve(options, terms=evolve(options.terms, cells=grid))).passed:
                yield _grid_hint(grid)
                return
    if fault and fault.clauses[0] == record.kit.logs.grid_clause:
        yield "If the log has coordinates of its own, name them with --coordinates and --center."
