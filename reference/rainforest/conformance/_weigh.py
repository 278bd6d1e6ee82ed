"""This module chooses the clause to name for each failure, by a vote among a game's failures.

One mistake fails many cases in many ways. Each failure votes for the clauses that its symptoms
point to, and for the clauses that its vector is about. Where the symptoms are unclear, experiments
on a few failures speak for all of them. A clause gains by explaining nearly all the failures, and
by how many of the vectors about it fail. The best clause takes every failure that it can explain,
and the remaining failures vote again.

The weights were chosen on the catalogue of planted mistakes, and `make mistakes` measures them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt

from attrs import evolve, frozen

from rainforest._records.diagnosis import Conclusion
from rainforest._records.failure import Evidence, is_ours
from rainforest.conformance._cases import Case
from rainforest.conformance._play import Cause, Finding, PlayResult
from rainforest.conformance._run import CaseRun
from rainforest_spec.wording import Phrase

# The end of a long list holds routine clauses, which would seem to explain every failure.
_MOST_VOTES_PER_FAILURE = 6
# Each clause in a list gets this share of the vote before it. Under a half, the first outweighs
# all the others together.
_NEXT_VOTE_SHARE = 0.3
# A proof outweighs a symptom and a vector's subject together, which give at most 1 each.
_PROVEN_VOTE = 3.0
# One mistake is far likelier than several, so a clause that explains only half of the failures
# keeps only a quarter of its votes.
_EXPLAINED_SHARE_POWER = 2
# A mistake can be so narrow that every vector about its clause passes.
_CREDIT_WITHOUT_VECTORS = 0.4
_EXAMINED_FOR_ONE_CLAUSE = 6
_MOST_EXAMINED = 16

Examine = Callable[[PlayResult], Conclusion | None]
"""Runs a game's own experiments on a failure, and returns their conclusion if they reach one."""


def _votes_by_rank(clauses: Sequence[str]) -> dict[str, float]:
    """Return a weight by clause for the first few clauses: 1, and then ever smaller."""
    first = clauses[:_MOST_VOTES_PER_FAILURE]
    return {clause: _NEXT_VOTE_SHARE**rank for rank, clause in enumerate(first)}


def _plays_variant(result: PlayResult) -> bool:
    """Return True if the result's game was played with a variant, such as two colours."""
    return any(map(result.script.setup.get, result.script.plugin.rules.variants))


@frozen(eq=False)
class _Voter:
    """A failed case, as it takes part in the vote.

    Attributes:
        only_variant_fails: True if every failure in the run was in a variant of the game.
        is_examined: True if the game's experiments have been run on this failure.
    """

    case: Case
    result: PlayResult
    finding: Finding
    only_variant_fails: bool
    is_examined: bool = False
    conclusion: Conclusion | None = None

    @property
    def is_unclear(self) -> bool:
        """Return True if this failure is so obscure that extra games are needed to explain it."""
        finding = self.finding
        is_explained = finding.is_proven or finding.cause is Cause.EARLIER_GAME or finding.error
        return finding.failure.is_obscure and not is_explained

    @property
    def suspects(self) -> Sequence[str]:
        """Return the clauses that this failure points to, the likeliest first."""
        clauses = self.conclusion.clauses if self.conclusion else self.finding.failure.clauses
        if self.only_variant_fails and not self.finding.is_proven:
            narrowed = map(self.case.plugin.records.diagnosis.variant_clause_for, clauses)
            return list(dict.fromkeys((*narrowed, *clauses)))
        return clauses

    def has_met(self, clause: str) -> bool:
        """Return True if the rule clause applied in this failed game, or may be to blame."""
        pointed_to = (*self.suspects, *self.finding.failure.clauses)
        return clause in self.result.reached.clauses or clause in pointed_to

    def votes(self) -> Counter[str]:
        """Return, by rule clause, how strongly this failed case suggests that it is broken."""
        if self.finding.is_proven:
            return Counter({self.suspects[0]: _PROVEN_VOTE})
        votes = Counter(_votes_by_rank(self.suspects))
        # A vector that fails before it reaches its point says nothing about that point.
        subjects = _votes_by_rank(self.case.clauses)
        votes.update({clause: vote for clause, vote in subjects.items() if self.has_met(clause)})
        return votes

    def fits_another_decision(self, ruling: str) -> bool:
        """Return True if this failure could come just from settling an open point in another way.

        `ruling` is the clause in which we settle a point that the rulebook leaves open.
        """
        if self.finding.failure.exceeds_rulings or self.finding.error:
            return False
        if self.is_unclear and not self.conclusion:
            return self.has_met(ruling)
        return is_ours(self.suspects[0])

    def evidence_for(self, clause: str) -> Evidence:
        """Return a grade for how directly this failed case shows that the clause is broken."""
        if self.case.clauses[:1] == (clause,) and self.has_met(clause):
            return Evidence.ON_POINT
        if self.suspects[0] != clause:
            return Evidence.INDIRECT
        return Evidence.EXAMINED if self.conclusion else Evidence.DIRECT

    def blaming(self, clause: str, rank: int, exceeds_rulings: bool) -> Finding:
        """Return this failed case's finding, rewritten to name `clause` as the broken rule."""
        fault = self.finding.failure.led_by(clause, *self.suspects)
        if self.conclusion and clause in self.conclusion.clauses:
            template = "{} Playing more games on the engine shows the following. {}"
            message = Phrase(template, fault.message, self.conclusion.explanation)
            fault = evolve(fault, message=message)
        fault = evolve(fault, evidence=self.evidence_for(clause), exceeds_rulings=exceeds_rulings)
        return evolve(self.finding, failure=fault, rank=rank)


class _Vote:
    """The facts about a whole run that every round of the vote needs."""

    def __init__(
        self, played: Sequence[CaseRun], voters: Sequence[_Voter], examine: Examine
    ) -> None:
        self._examine, self._experiments_left = examine, _MOST_EXAMINED
        self._vectors = Counter(run.case.clauses[0] for run in played if run.case.clauses)
        self._failing = Counter(each.case.clauses[0] for each in voters if each.case.clauses)
        compared = set[str]().union(*(run.result.fields.compared for run in played))
        self._sees_every_field = compared.issuperset(played[0].case.plugin.records.fields)

    def _failing_share(self, clause: str) -> float:
        """Return the share of the test games about a clause that failed, smoothed toward a half."""
        return (self._failing[clause] + 1) / (self._vectors[clause] + 2)

    def examined(self, voters: Sequence[_Voter], chosen: Iterable[_Voter]) -> list[_Voter]:
        """Return the failed cases in `voters`, after investigating the unclear ones in `chosen`.

        To investigate one is to play extra games on the engine, and to attach what they show. The
        number of investigations is limited.
        """
        replaced = {}
        for each in chosen:
            if each.is_unclear and not each.is_examined and self._experiments_left:
                self._experiments_left -= 1
                conclusion = self._examine(each.result)
                replaced[each] = evolve(each, is_examined=True, conclusion=conclusion)
        return [replaced.get(each, each) for each in voters]

    def worth_examining(self, voters: Sequence[_Voter]) -> list[_Voter]:
        """Return a few failed cases whose cause is unclear, to investigate by playing extra games.

        Cases that fail early and that test different clauses are preferred, starting with the
        clause whose test games fail most often.
        """
        turns, order = Counter[tuple[str, ...]](), {}
        for each in sorted(voters, key=lambda each: each.result.progress):
            if each.is_unclear:
                subject = each.case.clauses[:1]
                order[each] = turns[subject], -self._failing_share(*subject) if subject else 0
                turns[subject] += 1
        return sorted(order, key=order.__getitem__)[:_EXAMINED_FOR_ONE_CLAUSE]

    def best_clause(self, voters: Sequence[_Voter]) -> str:
        """Return the clause that best explains these failures."""
        weights = _weights(voters)
        total, explained = defaultdict[str, float](float), defaultdict[str, float](float)
        for each, weight in weights.items():
            for clause, vote in each.votes().items():
                total[clause] += weight * vote
                explained[clause] += weight

        def score(clause: str) -> float:
            share = explained[clause] / sum(weights.values())
            credit = _CREDIT_WITHOUT_VECTORS + self._failing_share(clause)
            return total[clause] * credit * share**_EXPLAINED_SHARE_POWER

        return max(total, key=score)

    def explained_by(self, clause: str, voters: Sequence[_Voter]) -> list[_Voter]:
        """Return those of the failed cases in `voters` that a bug in this clause could explain."""
        voted_for_it = {each for each in voters if clause in each.votes()}
        symptoms = {
            part.subject for each in voted_for_it for part in each.finding.failure.differences
        }

        def is_explained(each: _Voter) -> bool:
            finding, is_of_view = each.finding, each.finding.cause is Cause.VIEW
            if each in voted_for_it or (is_of_view and clause in finding.failure.clauses):
                return True
            # Twins assume that the game has gone right, so a wrong card can pass for a leak.
            if finding.is_proven and not is_of_view:
                return False
            if not self._sees_every_field and each.has_met(clause):
                return True  # The harm may have been done long before it showed.
            own_symptoms = (part.subject for part in finding.failure.differences)
            return not finding.is_proven and not symptoms.isdisjoint(own_symptoms)

        return list(filter(is_explained, voters))

    def is_only_a_ruling(self, clause: str, voters: Sequence[_Voter]) -> bool:
        """Return True if the failures show only that the engine settles an open point its own way.

        `clause` is our decision on a point that the rulebook leaves open. Such an engine fails only
        where the point arises, and it fails the test games that were written about it.
        """
        if all(each.finding.is_proven for each in voters):
            return not any(each.finding.failure.exceeds_rulings for each in voters)
        fails_plainly = self._failing[clause] or not self._vectors[clause]
        return bool(fails_plainly) and all(each.fits_another_decision(clause) for each in voters)


def _weights(voters: Sequence[_Voter]) -> dict[_Voter, float]:
    """Return how much each failed case counts in the vote on which rule clause is broken.

    Unclear failures that extra games have explained stand in for all the unclear ones. Failures
    that suspect the same clauses count for less each.
    """
    concluded = [each for each in voters if each.conclusion]
    unclear = sum(each.is_unclear for each in voters)
    weights = {each: 1.0 for each in voters if not (concluded and each.is_unclear)}
    weights |= {each: unclear / len(concluded) for each in concluded}
    alike: dict[tuple[str, ...], float] = defaultdict(float)
    for each, weight in weights.items():
        alike[tuple(each.suspects[:2])] += weight
    # Many cases open alike and so fail alike, which would drown the few that say more.
    return {each: w / sqrt(alike[tuple(each.suspects[:2])]) for each, w in weights.items()}


def weigh(played: Sequence[CaseRun], examine: Examine) -> dict[str, Finding]:
    """Decide which rule clauses best explain one game's failed cases, and return findings by id.

    Each finding names its likeliest clause first, and is ranked by the order in which the clauses
    were chosen. `examine` plays extra games on the engine to clarify a failure.
    """
    failed = [(r, r.finding) for r in played if r.finding and r.finding.may_be_about_a_rule]
    # One failure in a variant can be chance, and so can any number if nothing else passes.
    only_variant_fails = (
        len(failed) > 1
        and all(_plays_variant(run.result) for run, _ in failed)
        and any(not (run.result.failure or _plays_variant(run.result)) for run in played)
    )
    voters = [_Voter(r.case, r.result, finding, only_variant_fails) for r, finding in failed]
    vote, final, rank = _Vote(played, voters, examine), dict[str, Finding](), 0
    while voters:
        voters = vote.examined(voters, vote.worth_examining(voters))
        clause = vote.best_clause(voters)
        explained = vote.explained_by(clause, voters)
        # The failure that the report shows should come with what experiments say about it.
        clearest = min(explained, key=lambda e: (e.evidence_for(clause), e.result.progress))
        explained = vote.examined(explained, [clearest])
        exceeds_rulings = is_ours(clause) and not vote.is_only_a_ruling(clause, explained)
        final |= {each.case.id: each.blaming(clause, rank, exceeds_rulings) for each in explained}
        voters, rank = [each for each in voters if each.case.id not in final], rank + 1
    return final
