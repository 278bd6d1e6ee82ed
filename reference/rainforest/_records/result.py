"""The result of one record or case, and the summary of a whole run."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from attrs import Factory, define, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.rulings import Readings, clauses_of
from rainforest._io.values import Object
from rainforest._records.failure import Failure
from rainforest._records.follow import Followed
from rainforest._records.plugin import RareCase, RecordPlugin

CHECKS = STATE, ILLEGAL_ACTIONS, VIEWS = "the state", "illegal actions", "views"


@define
class Tally:
    """How often each clause fired, in an event or a refusal, and each rare case came up.

    Attributes:
        circumstances: Each of the `CHECKS` that a live engine passed, with where it was made.
    """

    clauses: Counter[str] = Factory(Counter)
    cases: Counter[str] = Factory(Counter)
    circumstances: set[tuple[str, str]] = Factory(set)

    def add(self, plugin: RecordPlugin, games: Iterable[AnyGame]) -> None:
        """Count the events of these games."""
        watched: dict[type, list[RareCase]] = {}
        for case in plugin.rare_cases:
            watched.setdefault(case.event, []).append(case)
        cited = []
        for game in games:
            for event in game.events:
                cited.append(event.clauses)
                if type(event) in watched:
                    for case in watched[type(event)]:
                        if case.holds(event, game):
                            self.cases[case.name] += 1
        for clauses, times in Counter(cited).items():
            for clause in clauses:
                self.clauses[clause] += times

    def checked(self, check: str, circumstances: Iterable[str]) -> None:
        """Note that one of the `CHECKS` was passed in these circumstances."""
        self.circumstances.update((check, name) for name in circumstances)

    def merge(self, other: "Tally") -> None:
        """Add another tally to this one."""
        self.clauses.update(other.clauses)
        self.cases.update(other.cases)
        self.circumstances |= other.circumstances

    def clauses_missed(self, plugin: RecordPlugin) -> list[str]:
        """The game's clauses that never fired, of those that a log can show."""
        ids = (clause.id for clause in clauses_of(plugin.rules.name))
        return [id for id in ids if not self.clauses[id] and id not in plugin.unobservable]

    def cases_missed(self, plugin: RecordPlugin) -> list[str]:
        """The game's rare cases that never came up."""
        return [case.name for case in plugin.rare_cases if not self.cases[case.name]]


def tally_of(plugin: RecordPlugin, result: Followed) -> Tally:
    """What a game reached, as far as it was followed."""
    tally = Tally()
    if result.log:
        tally.add(plugin, [result.log.start, *[move.game for move in result.log.moves]])
    tally.clauses.update(refusal.clause for _, refusal in result.refusals.values())
    return tally


Status = Literal["pass", "fail", "error", "skip"]
STATUSES: tuple[Status, ...] = ("pass", "fail", "error", "skip")


@frozen
class Result:
    """One entry of a report.

    Attributes:
        title: What else identifies it: a vector's title, or a record's line and id.
        failure: The broken rule. With an engine's error, where in the game that came.
        message: For an error or a skip, what happened and where.
        cause: What errors or skips that are to be told together have in common.
        place: For input that cannot be read, where the fault is.
        detail: More lines for an error, such as an engine's standard error.
        rerun: The command that shows it again.
        rank: Where its cause comes in a text report; the best attested is 0.
        record: Writes down the game that an engine was sent.
        topic: What a case is about, such as `costa-rica.threats`.
        seconds: How long it took, if that was timed.
        saved: The file that its game was saved in.
        shrunk: The same failure in a shorter game, which is what a person is told.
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
    shrunk: "Result | None" = None


@define
class Coverage:
    """What a run did and did not check of one game.

    Attributes:
        compared: The fields of the state that were reported at least once.
        unchecked: What else could not be checked, each with how many results it concerns.
        fitting: The readings under which all the logs conform, if that was worked out.
        points: The coverage points at which each check of a live engine should be made.
    """

    plugin: RecordPlugin
    tally: Tally = Factory(Tally)
    compared: set[str] = Factory(set)
    inferred: Counter[str] = Factory(Counter)
    unchecked: Counter[str] = Factory(Counter)
    fitting: list[Readings] | None = None
    points: tuple[str, ...] = ()

    @property
    def not_compared(self) -> list[str]:
        """The fields of the state that were never reported."""
        return [name for name in self.plugin.fields if name not in self.compared]

    def circumstances_missed(self) -> dict[str, list[str]]:
        """For each check of a live engine, the circumstances in which it was never made."""
        every = self.points
        met = self.tally.circumstances
        return {check: [name for name in every if (check, name) not in met] for check in CHECKS}

    def readings_that_fit(self) -> dict[str, list[str]]:
        """For each ruling, the readings that are part of some fitting choice."""
        return {
            name: [r for r in ruling.readings if any(f[name] == r for f in self.fitting or ())]
            for name, ruling in self.plugin.rules.rulings.items()
        }


@define
class Summary:
    """A run as a whole.

    Attributes:
        command: `check`, `test` or `fuzz`.
        unit: What it counts: `record`, `case` or `game`.
        list_unreached: Whether a text report names the clauses never reached, or only counts them.
        notes: Sentences for the end of the report.
        began: When it did, by `time.monotonic`.
    """

    command: str
    unit: str
    list_unreached: bool = False
    counts: Counter[str] = Factory(Counter)
    games: dict[str, Coverage] = Factory(dict)
    notes: list[str] = Factory(list)
    began: float = Factory(time.monotonic)

    def coverage(self, plugin: RecordPlugin) -> Coverage:
        """The coverage of a game that the run has met."""
        if plugin.rules.name not in self.games:
            self.games[plugin.rules.name] = Coverage(plugin)
        return self.games[plugin.rules.name]

    @property
    def is_empty(self) -> bool:
        """Whether nothing was checked."""
        return not (self.counts["pass"] or self.counts["fail"])

    @property
    def exit_status(self) -> int:
        """0 if something was checked and all conforms; 1 for a broken rule; else 2."""
        if self.counts["error"] or self.is_empty:
            return 2
        return 1 if self.counts["fail"] else 0
