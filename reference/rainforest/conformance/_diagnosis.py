"""Weighing a run's failures together, since one mistake fails many cases in many ways.

Each failure votes for the clauses that it points to, and for those that its vector is about. A
clause gains by explaining nearly all the failures, and by how many of the vectors about it fail.
The best clause takes every failure that voted for it, and the rest vote again.

The weights were chosen on the catalogue of planted mistakes; `make mistakes` measures them.
"""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from rainforest._records.failure import Evidence
from rainforest.conformance._cases import Case
from rainforest.conformance._trial import Trial

# The end of a long list holds routine clauses, which would seem to explain every failure.
_MOST_VOTES_PER_FAILURE = 6
# Each clause in a list gets this share of the vote before it. Under a half, the first outweighs
# all the others together.
_NEXT_VOTE_SHARE = 0.3
# An experiment outweighs a symptom and a vector's subject together, which give at most 1 each.
_PROVEN_VOTE = 3.0
# One mistake is far likelier than several, so a clause that explains only half of the failures
# keeps only an eighth of its votes.
_EXPLAINED_SHARE_POWER = 3


def _votes(case: Case, trial: Trial) -> dict[str, float]:
    assert trial.failure
    suspects = trial.failure.clauses[:_MOST_VOTES_PER_FAILURE]
    if trial.proven:
        return {suspects[0]: _PROVEN_VOTE}
    votes = {clause: _NEXT_VOTE_SHARE**rank for rank, clause in enumerate(suspects)}
    for rank, clause in enumerate(case.clauses):
        # A vector that fails before it reaches its point says nothing about that point.
        if clause in trial.tally.clauses or clause in votes:
            votes[clause] = votes.get(clause, 0) + _NEXT_VOTE_SHARE**rank
    return votes


def diagnose(tried: Sequence[tuple[Case, Trial]]) -> None:
    """Put each failure's likeliest cause first, and rank the causes."""
    failed = [(trial, _votes(case, trial)) for case, trial in tried if trial.failure]
    vectors = Counter(case.clauses[0] for case, _ in tried if case.clauses)
    failing_vectors = Counter(
        case.clauses[0] for case, trial in tried if case.clauses and trial.failure
    )

    def score(clause: str) -> float:
        weights = [votes[clause] for _, votes in failed if clause in votes]
        # One failure and one pass are added, so that a clause with no vector counts as a half.
        failing_share = (failing_vectors[clause] + 1) / (vectors[clause] + 2)
        explained_share = len(weights) / len(failed)
        return sum(weights) * (1 + failing_share) * explained_share**_EXPLAINED_SHARE_POWER

    rank = 0
    while failed:
        best = max(dict.fromkeys(clause for _, votes in failed for clause in votes), key=score)
        for trial, votes in failed:
            if best in votes and (fault := trial.failure):
                evidence = Evidence.DIRECT if fault.clauses[0] == best else Evidence.INDIRECT
                trial.failure = evolve(fault.led_by(best), evidence=evidence)
                trial.rank = rank
        failed, rank = [entry for entry in failed if best not in entry[1]], rank + 1
