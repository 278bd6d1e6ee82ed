"""The verdict on one record, vector or game, and on a whole run."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Literal

from attrs import Factory, define, frozen

from rainforest._core.circumstances import all_circumstances
from rainforest._core.kit import Kit
from rainforest._core.rulings import Readings
from rainforest._core.values import Object
from rainforest._records.failure import Failure
from rainforest._records.tally import CHECKS, Tally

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
    """

    kit: Kit
    tally: Tally = Factory(Tally)
    compared: set[str] = Factory(set)
    inferred: Counter[str] = Factory(Counter)
    unchecked: Counter[str] = Factory(Counter)
    fitting: list[Readings] | None = None

    @property
    def not_compared(self) -> list[str]:
        """The fields of the state that were never reported."""
        return [name for name in self.kit.logs.fields if name not in self.compared]

    def circumstances_missed(self) -> dict[str, list[str]]:
        """For each check of a live engine, the circumstances in which it was never made."""
        every = all_circumstances(self.kit)
        met = self.tally.circumstances
        return {check: [name for name in every if (check, name) not in met] for check in CHECKS}

    def readings_that_fit(self) -> dict[str, list[str]]:
        """For each ruling, the readings that are part of some fitting choice."""
        return {
            name: [r for r in ruling.readings if any(f[name] == r for f in self.fitting or ())]
            for name, ruling in self.kit.rulings.items()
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

    def coverage(self, kit: Kit) -> Coverage:
        """The coverage of a game that the run has met."""
        if kit.name not in self.games:
            self.games[kit.name] = Coverage(kit)
        return self.games[kit.name]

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
