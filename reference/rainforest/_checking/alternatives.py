"""This module finds readings, quirks or coordinates under which a failing record conforms."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from rainforest._engine.rulings import Readings, all_readings
from rainforest._engine.terms import Grid
from rainforest._io.errors import is_unknown_word
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import QUIRKS, Options
from rainforest._records.record import Record

_EARLY_STEPS = 10
"""Wrong coordinates show within this many steps, so a later failure is not put down to them."""


class _Outcome(NamedTuple):
    """This says how a record fares under all the readings that agree with `condition`.

    Attributes:
        quirks: The further quirks that the record needs. None if it fails even with all quirks.
    """

    condition: Readings
    quirks: frozenset[str] | None


class Fit:
    """A `Fit` works out under which readings a record conforms, and which quirks it needs.

    A game that never meets a ruling goes the same way under all of that ruling's readings, so the
    record is played again only for readings that can make a difference. A quirk applies only where
    the record would fail without it, so one run with all quirks shows which are needed.
    """

    def __init__(self, result: Judgement, options: Options) -> None:
        self._record = record = result.record
        self._given = options.quirks | record.quirks
        quirks = options.quirks.union(record.plugin.quirks)
        self._lenient = evolve(options, quirks=quirks, verdict_only=True)
        self.played: Readings = result.log.game.rulings if result.log else {}
        is_lenient = self._given.issuperset(record.plugin.quirks)
        self._known = [self._outcome(result)] if is_lenient or not _may_be_quirk(result) else []

    def _outcome(self, result: Judgement) -> _Outcome:
        """Return the readings that affected one replay of the record, and the quirks it needed.

        Quirks are tolerated departures from the record format. Only those not already allowed are
        returned, or None in their place if the replay failed.
        """
        log, plugin = result.log, self._record.plugin
        if not log:
            return _Outcome({}, frozenset() if result.passed else None)
        looked_ahead = (id for game in log.tried for event in game.events for id in event.clauses)
        reached, games = {*result.reached.clauses, *looked_ahead}, log.positions + log.tried
        last = (log.game, *log.tried[-1:])
        met = {name for game in last for name in plugin.rulings_met(game, reached)}
        met.difference_update(plugin.idle_rulings(games))
        needed = frozenset(log.quirks_used - self._given) if result.passed else None
        return _Outcome({name: log.game.rulings[name] for name in met}, needed)

    def quirks_needed(self, readings: Readings) -> frozenset[str] | None:
        """Return the further quirks (departures from the format) that the record needs to pass.

        `readings` decide the rules' open points. Return None if the record fails even with all
        quirks.
        """
        for condition, quirks in self._known:
            if condition.items() <= readings.items():
                return quirks
        self._known.append(
            self._outcome(judge(self._record, evolve(self._lenient, overrides=readings)))
        )
        return self._known[-1].quirks

    def passes(self, readings: Readings) -> bool:
        """Return True if the record conforms under these readings, one for each ruling."""
        return self.quirks_needed(readings) == frozenset()

    def least_change(self) -> tuple[frozenset[str], Readings] | None:
        """Return the smallest change of options that makes the record pass, or None if none does.

        The change is a set of quirks (departures from the record format) to tolerate, and a dict of
        other readings of the rules' open points. Fewest quirks counts first, then fewest readings.
        """
        changes = [
            {name: reading for name, reading in each.items() if self.played.get(name) != reading}
            for each in all_readings(self._record.plugin.rules.rulings)
        ]
        found = []
        for change in sorted(changes, key=len):
            quirks = self.quirks_needed({**self.played, **change})
            if quirks == frozenset():
                return frozenset(), change
            if quirks:
                found.append((quirks, change))
        return min(found, key=lambda entry: len(entry[0]), default=None)


def _may_be_quirk(result: Judgement) -> bool:
    """Return True if tolerating a departure from the record format might make a record pass.

    That is so if the record could not be read, or failed over an action or whether the game is
    over.
    """
    if not result.failure:
        return bool(result.error)
    return any(each.subject in ("action", "over") for each in result.failure.differences)


def _reading_hint(change: Readings, record: Record) -> str:
    """Return the hint for a record that conforms under these other readings."""
    named = " and ".join(f"{name}={reading}" for name, reading in change.items())
    conforms = f"The record conforms under the reading {named}"
    # A flag only fills in what a record leaves out, so it is no help against the record's own word.
    if not change.keys().isdisjoint(record.declared_rulings()):
        return f'{conforms}, but declares another. Correct its setup\'s "rulings".'
    flags = " ".join(f"--ruling {name}={reading}" for name, reading in change.items())
    return f'{conforms}. Put that in its setup\'s "rulings", or give {flags}.'


def _quirk_hint(quirk: str) -> str:
    """Return the hint that a record passes if this departure from the format is tolerated."""
    return (
        f'The record conforms if {QUIRKS[quirk]}. If that is meant, add "{quirk}" to its '
        f'"quirks", or give --quirk {quirk}.'
    )


def _grid_hint(grid: Grid) -> str:
    """Return the hint for a record that conforms in these coordinates."""
    center = f" --center {grid.center[0]},{grid.center[1]}" if any(grid.center) else ""
    return f"The record fits other coordinates: try --coordinates {grid.layout}{center}."


def remedies(result: Judgement, options: Options, fit: Fit) -> tuple[list[str], Readings]:
    """Return hints on the options under which a failing record could pass, and a dict of readings.

    A reading is a way to decide an open point of the rules. The dict has the changes of reading
    that make the record pass with no other option, and is empty if there are none.
    """
    record = result.record
    if least := fit.least_change():
        quirks, change = least
        hints = [_quirk_hint(name) for name in record.plugin.quirks if name in quirks]
        if change:
            hints.append(_reading_hint(change, record))
        return hints, {} if quirks else change
    lenient = evolve(options, quirks=frozenset(record.plugin.quirks))
    return list(_hints_on_terms(result, lenient)), {}


def _hints_on_terms(result: Judgement, options: Options) -> Iterator[str]:
    """Yield hints to use `--word` or `--coordinates` if a record seems to fail over notation."""
    record, fault = result.record, result.failure
    if result.error and is_unknown_word(result.error):
        yield "If the log has words of its own, give each with --word THEIRS=OURS."
    if fault and (fault.step or 0) < _EARLY_STEPS:
        for grid in record.plugin.likely_grids(record.setup, record.steps):
            terms = evolve(options.terms, cells=grid)
            if terms != options.terms and judge(record, evolve(options, terms=terms)).passed:
                yield _grid_hint(grid)
                return
    if fault and fault.clauses[0] == record.plugin.grid_clause:
        yield "If the log has coordinates of its own, name them with --coordinates and --center."
