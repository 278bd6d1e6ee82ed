"""This module has the result of one record or case, and the summary of a whole run."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from attrs import Factory, define, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.rulings import Readings, clauses_of
from rainforest._io.values import Object
from rainforest._records.failure import Failure
from rainforest._records.follow import Trace
from rainforest._records.plugin import RareCase, RecordPlugin

CHECKS = STATE, ILLEGAL_ACTIONS, VIEWS = "the state", "illegal actions", "views"


@define
class Reached:
    """This counts how often each clause fired, in an event or a refusal, and each rare case.

    Attributes:
        points: Each of the `CHECKS` that a live engine passed, and at which coverage point.
    """

    clauses: Counter[str] = Factory(Counter)
    cases: Counter[str] = Factory(Counter)
    points: set[tuple[str, str]] = Factory(set)

    def add(self, plugin: RecordPlugin, games: Iterable[AnyGame]) -> None:
        """Add to the counts the clauses and rare cases that each game's last action triggered."""
        watched: dict[type, list[RareCase]] = {}
        for case in plugin.rare_cases:
            watched.setdefault(case.event, []).append(case)
        cited: list[str] = []
        for game in games:
            for event in game.events:
                cited += event.clauses
                for case in watched.get(type(event), ()):
                    if case.holds(event, game):
                        self.cases[case.name] += 1
        self.clauses.update(cited)

    def merge(self, other: "Reached") -> None:
        """Add the clause counts, rare case counts and coverage points of `other` to this one."""
        self.clauses.update(other.clauses)
        self.cases.update(other.cases)
        self.points |= other.points

    def clauses_missed(self, plugin: RecordPlugin) -> list[str]:
        """Return the ids of the clauses that never applied, except those that no log can reveal."""
        ids = (clause.id for clause in clauses_of(plugin.rules.name))
        return [id for id in ids if not self.clauses[id] and id not in plugin.unobservable]

    def cases_missed(self, plugin: RecordPlugin) -> list[str]:
        """Return the names of the game's rare cases that never came up."""
        return [case.name for case in plugin.rare_cases if not self.cases[case.name]]


def reached_by(plugin: RecordPlugin, trace: Trace) -> Reached:
    """Return counts of the clauses that applied and the rare cases met in a replayed game."""
    reached = Reached()
    if trace.log:
        reached.add(plugin, trace.log.positions)
    reached.clauses.update(refusal.clause for _, refusal in trace.refusals.values())
    if trace.setup_refusal:
        reached.clauses[trace.setup_refusal.clause] += 1
    return reached


Status = Literal["pass", "fail", "error", "skip"]
STATUSES: tuple[Status, ...] = ("pass", "fail", "error", "skip")


@frozen
class Result:
    """A result is the outcome of one record, case or game, and is one entry of a report.

    Attributes:
        title: A vector's title, or a record's line and id.
        failure: The broken rule. For an engine's error, where in the game the error came.
        message: For an error or a skip, what happened and where.
        cause: The text by which a report groups errors or skips.
        place: For input that cannot be read, where the fault is.
        detail: More lines for an error, such as an engine's standard error.
        rerun: The command that shows the failure again.
        rank: The place of its cause in a text report. The likeliest cause is 0.
        record: Returns the game that an engine was sent, as a record.
        topic: What a case is about, such as `costa-rica.threats`.
        seconds: How long the case took, if it was timed.
        saved: The file in which the game was saved.
        fingerprint: How an engine failed, as a list of known failures records it.
        shrunk: The same failure in a shorter game, which a text report shows instead.
    """

    id: str
    status: Status
    title: str = ""
    failure: Failure | None = None
    message: str = ""
    cause: str = ""
    place: str = ""
    detail: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    inferred: Counter[str] = Factory(Counter)
    rerun: str = ""
    rank: int = 0
    record: Callable[[], Object] | None = None
    topic: str = ""
    seconds: float | None = None
    saved: str = ""
    fingerprint: str = ""
    shrunk: "Result | None" = None


@define
class Coverage:
    """This says what a run did and did not check of one game.

    Attributes:
        compared: The fields of the state that were reported at least once.
        unchecked: What else could not be checked, each with how many results it concerns.
        fitting: The readings under which all the logs conform, if that was worked out.
        points: The coverage points at which each check of a live engine should be made.
    """

    plugin: RecordPlugin
    reached: Reached = Factory(Reached)
    compared: set[str] = Factory(set)
    inferred: Counter[str] = Factory(Counter)
    unchecked: Counter[str] = Factory(Counter)
    fitting: list[Readings] | None = None
    points: tuple[str, ...] = ()

    @property
    def not_compared(self) -> list[str]:
        """Return the names of the state's fields that were never reported."""
        return [name for name in self.plugin.fields if name not in self.compared]

    def points_missed(self) -> dict[str, list[str]]:
        """Return the names of the coverage points at which each kind of check was never made.

        The keys are the kinds of check: "the state", "illegal actions" and "views".
        """
        every = self.points
        met = self.reached.points
        return {check: [name for name in every if (check, name) not in met] for check in CHECKS}

    def readings_that_fit(self) -> dict[str, list[str]]:
        """Return, for each ruling, the readings under which all the logs can conform."""
        return {
            name: [r for r in ruling.readings if any(f[name] == r for f in self.fitting or ())]
            for name, ruling in self.plugin.rules.rulings.items()
        }


@define
class Summary:
    """A summary has the totals of a run, which are filled in as its results go by.

    Attributes:
        command: The name of the command, such as `check`.
        unit: The noun for what the run counts, such as `record`.
        list_unreached: Whether a text report names the clauses never reached, or only counts them.
        notes: Sentences for the end of the report.
        began: When the run began, by `time.monotonic`.
    """

    command: str
    unit: str
    list_unreached: bool = False
    counts: Counter[str] = Factory(Counter)
    games: dict[str, Coverage] = Factory(dict)
    notes: list[str] = Factory(list)
    began: float = Factory(time.monotonic)

    def coverage(self, plugin: RecordPlugin) -> Coverage:
        """Return what this run has checked of the plugin's game, starting empty on first use."""
        if plugin.rules.name not in self.games:
            self.games[plugin.rules.name] = Coverage(plugin)
        return self.games[plugin.rules.name]

    @property
    def is_empty(self) -> bool:
        """Return True if the run checked nothing, since no result passed or failed."""
        return not (self.counts["pass"] or self.counts["fail"])

    @property
    def exit_status(self) -> int:
        """Return 2 if there was an error or nothing was checked, else 1 for a failure, else 0."""
        if self.counts["error"] or self.is_empty:
            return 2
        return 1 if self.counts["fail"] else 0
