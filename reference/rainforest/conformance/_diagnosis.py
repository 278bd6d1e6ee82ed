"""Weighing a run's failures together, since one mistake fails many cases in many ways.

Each failure votes for the clauses that it points to, and for those that its vector is about. A
clause gains by explaining nearly all the failures, and by how many of the vectors about it fail.
The best clause takes every failure that voted for it, and the rest vote again.

The weights were chosen on the catalogue of planted mistakes; `make mistakes` measures them.
"""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from rainforest.conformance._cases import Case
from rainforest.conformance._trial import Trial

_SUSPECTS = 6
_EACH_LESS_LIKELY = 0.3
_PROVEN = 3.0
_FAITH_IN_ONE_CAUSE = 3


def _votes(case: Case, trial: Trial) -> dict[str, float]:
    assert trial.failure
    suspects = trial.failure.clauses[:_SUSPECTS]
    if trial.proven:
        return {suspects[0]: _PROVEN}
    votes = {clause: _EACH_LESS_LIKELY**rank for rank, clause in enumerate(suspects)}
    for rank, clause in enumerate(case.clauses):
        # A vector that fails before it reaches its point says nothing about that point.
        if clause in trial.tally.clauses or clause in votes:
            votes[clause] = votes.get(clause, 0) + _EACH_LESS_LIKELY**rank
    return votes


def diagnose(tried: Sequence[tuple[Case, Trial]]) -> None:
    """Put each failure's likeliest cause first, and rank the causes."""
    failed = [(trial, _votes(case, trial)) for case, trial in tried if trial.failure]
    about = Counter(case.clauses[0] for case, _ in tried if case.clauses)
    accused = Counter(case.clauses[0] for case, trial in tried if case.clauses and trial.failure)

    def score(clause: str) -> float:
        weights = [votes[clause] for _, votes in failed if clause in votes]
        suspicion = 1 + (1 + accused[clause]) / (2 + about[clause])
        return sum(weights) * suspicion * (len(weights) / len(failed)) ** _FAITH_IN_ONE_CAUSE

    rank = 0
    while failed:
        best = max(dict.fromkeys(clause for _, votes in failed for clause in votes), key=score)
        for trial, votes in failed:
            if best in votes and (fault := trial.failure):
                clauses = tuple(dict.fromkeys((best, *fault.clauses)))
                trial.failure = evolve(fault, clauses=clauses, doubt=int(fault.clauses[0] != best))
                trial.rank = rank
        failed, rank = [entry for entry in failed if best not in entry[1]], rank + 1
