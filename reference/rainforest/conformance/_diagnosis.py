"""Weighing a run's failures together, since one mistake fails many cases in many ways.

Each failure votes for the clauses that it points to, and for those that its vector is about. Where
failures are obscure, experiments on a few of them speak for all. A clause gains by explaining
nearly all the failures, and by how many of the vectors about it fail. The best clause takes every
failure that it can explain, and the rest vote again.

The weights were chosen on the catalogue of planted mistakes; `make mistakes` measures them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt

from attrs import define, evolve

from rainforest._records.diagnosis import Conclusion
from rainforest._records.failure import Evidence, Failure, is_ours
from rainforest.conformance._cases import Case
from rainforest.conformance._trial import Trial
from rainforest_spec.wording import Phrase

# The end of a long list holds routine clauses, which would seem to explain every failure.
_MOST_VOTES_PER_FAILURE = 6
# Each clause in a list gets this share of the vote before it. Under a half, the first outweighs
# all the others together.
_NEXT_VOTE_SHARE = 0.3
# An experiment outweighs a symptom and a vector's subject together, which give at most 1 each.
_PROVEN_VOTE = 3.0
# One mistake is far likelier than several, so a clause that explains only half of the failures
# keeps only a quarter of its votes.
_EXPLAINED_SHARE_POWER = 2
# A mistake can be so narrow that every vector about its clause passes.
_VECTORLESS_CREDIT = 0.4
_EXAMINED_FOR_A_CAUSE = 6
_MOST_EXAMINED = 16

Examine = Callable[[Trial], Conclusion | None]


def _falling(clauses: Sequence[str]) -> dict[str, float]:
    listed = clauses[:_MOST_VOTES_PER_FAILURE]
    return {clause: _NEXT_VOTE_SHARE**rank for rank, clause in enumerate(listed)}


def _has_variant(trial: Trial) -> bool:
    return any(map(trial.script.setup.get, trial.script.plugin.rules.variants))


@define(eq=False)
class _Failed:
    """A failed case, and what experiments on it found.

    Attributes:
        is_of_variant: Whether the whole run went wrong in a variant alone.
    """

    case: Case
    trial: Trial
    fault: Failure
    is_of_variant: bool = False
    is_examined: bool = False
    finding: Conclusion | None = None

    @property
    def is_obscure(self) -> bool:
        trial = self.trial
        return self.fault.is_obscure and not (trial.proven or trial.needs_history or trial.error)

    @property
    def suspects(self) -> Sequence[str]:
        clauses = self.finding.clauses if self.finding else self.fault.clauses
        if self.is_of_variant and not self.trial.proven:
            narrowed = map(self.case.plugin.records.diagnosis.variant_clause_for, clauses)
            return list(dict.fromkeys((*narrowed, *clauses)))
        return clauses

    def has_met(self, clause: str) -> bool:
        return clause in self.trial.reached.clauses or clause in (
            *self.suspects,
            *self.fault.clauses,
        )

    def votes(self) -> Counter[str]:
        if self.trial.proven:
            return Counter({self.suspects[0]: _PROVEN_VOTE})
        votes = Counter(_falling(self.suspects))
        # A vector that fails before it reaches its point says nothing about that point.
        subjects = _falling(self.case.clauses)
        votes.update({clause: vote for clause, vote in subjects.items() if self.has_met(clause)})
        return votes

    def is_open_point(self, clause: str) -> bool:
        """Whether nothing in it points beyond this ruling."""
        if self.fault.exceeds_rulings or self.trial.error:
            return False
        if self.is_obscure and not self.finding:
            return self.has_met(clause)
        return is_ours(self.suspects[0])

    def evidence_for(self, clause: str) -> Evidence:
        if self.case.clauses[:1] == (clause,) and self.has_met(clause):
            return Evidence.ON_POINT
        if self.suspects[0] != clause:
            return Evidence.INDIRECT
        return Evidence.EXAMINED if self.finding else Evidence.DIRECT


class _Weighing:
    def __init__(self, tried: Sequence[tuple[Case, Trial]], examine: Examine) -> None:
        self.left = [
            _Failed(case, trial, trial.failure)
            for case, trial in tried
            if trial.failure and trial.is_of_a_rule
        ]
        # One failure in a variant can be chance, and so can any number if nothing else passes.
        others_pass = any(not (trial.failure or _has_variant(trial)) for _, trial in tried)
        if others_pass and self.left[1:] and all(_has_variant(each.trial) for each in self.left):
            for each in self.left:
                each.is_of_variant = True
        self._examine, self._examined = examine, 0
        self._vectors = Counter(case.clauses[0] for case, _ in tried if case.clauses)
        self._failing = Counter(each.case.clauses[0] for each in self.left if each.case.clauses)
        reported = set[str]().union(*(trial.compared for _, trial in tried))
        self._sees_all = bool(tried) and reported.issuperset(tried[0][0].plugin.records.fields)

    def _failing_share(self, clause: str) -> float:
        # One failure and one pass are added, so that a clause with no vector counts as a half.
        return (self._failing[clause] + 1) / (self._vectors[clause] + 2)

    def examine(self, chosen: Iterable[_Failed]) -> None:
        for each in chosen:
            if each.is_obscure and not each.is_examined and self._examined < _MOST_EXAMINED:
                each.is_examined, each.finding = True, self._examine(each.trial)
                self._examined += 1

    def _sample(self) -> list[_Failed]:
        """Short obscure failures on different subjects, beginning with those that fail most."""
        turns, ranked = Counter[tuple[str, ...]](), []
        for each in sorted(self.left, key=lambda each: each.trial.progress):
            if each.is_obscure:
                subject = each.case.clauses[:1]
                share = self._failing_share(*subject) if subject else 0
                ranked.append(((turns[subject], -share), each))
                turns[subject] += 1
        ranked.sort(key=lambda entry: entry[0])
        return [each for _, each in ranked[:_EXAMINED_FOR_A_CAUSE]]

    def _weights(self) -> dict[_Failed, float]:
        """Those that were examined share the weight of all that are obscure."""
        found = [each for each in self.left if each.finding]
        obscure = sum(each.is_obscure for each in self.left)
        weights = {each: 1.0 for each in self.left if not (found and each.is_obscure)}
        weights |= {each: obscure / len(found) for each in found}
        alike: dict[tuple[str, ...], float] = defaultdict(float)
        for each, weight in weights.items():
            alike[tuple(each.suspects[:2])] += weight
        # Many cases open alike and so fail alike, which would drown the few that tell more.
        return {each: w / sqrt(alike[tuple(each.suspects[:2])]) for each, w in weights.items()}

    def best_clause(self) -> str:
        self.examine(self._sample())
        weights = self._weights()
        total, explained = defaultdict[str, float](float), defaultdict[str, float](float)
        for each, weight in weights.items():
            for clause, vote in each.votes().items():
                total[clause] += weight * vote
                explained[clause] += weight

        def score(clause: str) -> float:
            share = explained[clause] / sum(weights.values())
            return (
                total[clause]
                * (_VECTORLESS_CREDIT + self._failing_share(clause))
                * share**_EXPLAINED_SHARE_POWER
            )

        return max(total, key=score)

    def take(self, clause: str) -> list[_Failed]:
        """Remove the failures that a clause can explain."""
        voters = [each for each in self.left if clause in each.votes()]
        symptoms = {each.subject for voter in voters for each in voter.fault.differences}

        def is_explained(each: _Failed) -> bool:
            if each in voters or (each.trial.in_views and clause in each.fault.clauses):
                return True
            # Twins assume that the game has gone right, so a wrong card can pass for a leak.
            if each.trial.proven and not each.trial.in_views:
                return False
            if not self._sees_all and each.has_met(clause):
                return True  # The harm may have been done long before it showed.
            return not each.trial.proven and not symptoms.isdisjoint(
                part.subject for part in each.fault.differences
            )

        taken = list(filter(is_explained, self.left))
        self.left = [each for each in self.left if each not in taken]
        return taken

    def is_only_a_ruling(self, clause: str, taken: Sequence[_Failed]) -> bool:
        """Whether the engine just decides an open point otherwise.

        If it does, it goes wrong only where the point arises, and in the plain vectors about it.
        """
        if all(each.trial.proven for each in taken):
            return not any(each.fault.exceeds_rulings for each in taken)
        fails_plainly = self._failing[clause] or not self._vectors[clause]
        return bool(fails_plainly) and all(each.is_open_point(clause) for each in taken)


def diagnose(tried: Sequence[tuple[Case, Trial]], examine: Examine) -> None:
    """Put each failure's likeliest cause first, and rank the causes."""
    weighing, rank = _Weighing(tried, examine), 0
    while weighing.left:
        best = weighing.best_clause()
        taken = weighing.take(best)
        # The one that a report tells should come with what experiments show of it.
        weighing.examine([min(taken, key=lambda e: (e.evidence_for(best), e.trial.progress))])
        exceeds = is_ours(best) and not weighing.is_only_a_ruling(best, taken)
        for each in taken:
            fault = each.fault.led_by(best, *each.suspects)
            if each.finding and best in each.finding.clauses:
                fault = evolve(
                    fault, message=Phrase("{} {}", fault.message, each.finding.explanation)
                )
            evidence = each.evidence_for(best)
            each.trial.failure = evolve(fault, evidence=evidence, exceeds_rulings=exceeds)
            each.trial.rank = rank
        rank += 1
