"""Weighing a run's failures together, since one mistake fails many cases in many ways.

Each failure votes for the clauses that it points to, and for those that its vector is about. A
clause loses credit as far as the vectors about it pass. The best clause takes every failure that
voted for it, and the rest vote again.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import evolve

from rainforest.conformance._cases import Case
from rainforest.conformance._trial import Trial

_FALL = 0.4
_CITED = 0.6
_PROVEN = 3.0


def _votes(case: Case, trial: Trial) -> dict[str, float]:
    assert trial.failure
    if trial.proven:
        return {trial.failure.clauses[0]: _PROVEN}
    votes = {clause: _FALL**rank for rank, clause in enumerate(trial.failure.clauses[:5])}
    for rank, clause in enumerate(case.clauses):
        if clause in trial.tally.clauses or clause in votes:
            votes[clause] = votes.get(clause, 0) + _CITED * _FALL**rank
    return votes


def diagnose(tried: Sequence[tuple[Case, Trial]]) -> None:
    """Put each failure's likeliest cause first, and rank the causes."""
    failed = [(trial, _votes(case, trial)) for case, trial in tried if trial.failure]
    about = Counter(case.clauses[0] for case, _ in tried if case.clauses)
    accused = Counter(case.clauses[0] for case, trial in tried if case.clauses and trial.failure)
    rank = 0
    while failed:
        totals: dict[str, float] = defaultdict(float)
        for _, votes in failed:
            for clause, weight in votes.items():
                totals[clause] += weight * (1 + accused[clause]) / (2 + about[clause])
        best = max(totals, key=totals.__getitem__)
        for trial, votes in failed:
            if best in votes and (fault := trial.failure):
                clauses = tuple(dict.fromkeys((best, *fault.clauses)))
                trial.failure = evolve(fault, clauses=clauses, doubt=int(fault.clauses[0] != best))
                trial.rank = rank
        failed, rank = [entry for entry in failed if best not in entry[1]], rank + 1
