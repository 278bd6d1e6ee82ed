"""Counting the clauses and the rare cases that games reach."""

from collections import Counter
from collections.abc import Iterable

from attrs import Factory, define

from rainforest._core.game import AnyGame
from rainforest._core.kit import Kit, RareCase
from rainforest._core.rulings import clauses_of
from rainforest._records.follow import Followed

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

    def add(self, kit: Kit, games: Iterable[AnyGame]) -> None:
        """Count the events of these games."""
        watched: dict[type, list[RareCase]] = {}
        for case in kit.logs.rare_cases:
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

    def clauses_missed(self, kit: Kit) -> list[str]:
        """The game's clauses that never fired, of those that a log can show."""
        ids = (clause.id for clause in clauses_of(kit.name))
        return [id for id in ids if not self.clauses[id] and id not in kit.logs.unobservable]

    def cases_missed(self, kit: Kit) -> list[str]:
        """The game's rare cases that never came up."""
        return [case.name for case in kit.logs.rare_cases if not self.cases[case.name]]


def tally_of(kit: Kit, result: Followed) -> Tally:
    """What a game reached, as far as it was followed."""
    tally = Tally()
    if result.log:
        tally.add(kit, [result.log.start, *[move.game for move in result.log.moves]])
    tally.clauses.update(refusal.clause for _, refusal in result.refusals.values())
    return tally
