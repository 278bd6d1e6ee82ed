"""Costa Rica's `Diagnosis`: the clauses that a wrong state, a refusal or a crash points to."""

from collections import Counter

from rainforest._engine.game import first_event
from rainforest._records.diagnosis import Mismatch
from rainforest.costa_rica._diagnosis import rounds, scores
from rainforest.costa_rica._diagnosis.experiments import needs_experiments as needs_experiments
from rainforest.costa_rica._diagnosis.experiments import run_experiments as run_experiments
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.refusals import refusal
from rainforest_spec.costa_rica.scoring import herds, runs_past_table
from rainforest_spec.costa_rica.state import Action, Reveal, Take
from rainforest_spec.costa_rica.winning import top_scorers
from rainforest_spec.ids import ClauseId

_VARIANT_CLAUSE_BY_TOPIC: dict[str, ClauseId] = {
    "setup": "costa-rica.two-colors.explorers",
    "explore": "costa-rica.two-colors.turns",
    "offers": "costa-rica.two-colors.turns",
    "lead": "costa-rica.two-colors.turns",
    "claim": "costa-rica.two-colors.choice",
    "round": "costa-rica.two-colors.choice",
    "score": "costa-rica.two-colors.score",
    "winner": "costa-rica.two-colors.tie-break",
}
_ROUTINE_EVENTS = (events.Flipped, events.Offered, events.Passed, events.GroupMoved)

# These are in the order of play, since what goes wrong first spoils all that follows.
STRONG_RULES = (
    rounds.wrong_start,
    rounds.round_ended_early,
    rounds.round_went_on,
    rounds.unreported_groups,
    rounds.wrong_offer,
    scores.score_changed_in_round,
    scores.wrong_haul,
    rounds.wrong_groups,
    rounds.wrong_next_leader,
    scores.wrong_score,
    scores.wrong_winners,
    rounds.wrong_reach,
)
WEAK_RULES = (rounds.corner_out_of_reach, rounds.unreported_explorers)


def blame_wrong_state(mismatch: Mismatch[Game, Action]) -> list[str]:
    """Return the clauses most likely at fault when a state is wrong after a legal action.

    The diagnostic rules' clauses come first, then the clauses about actions that the engine should
    or should not have listed, and last the clauses that applied in the action.
    """
    game, seen = mismatch.games[-1], Symptoms(mismatch)
    strong = [clause for rule in STRONG_RULES for clause in rule(seen)]
    weak = [clause for rule in WEAK_RULES for clause in rule(seen)]
    disputed = [why.clause for action in seen.extra if (why := refusal(game._state, action))]
    if seen.missing:
        disputed += clauses_that_allow(game, seen.missing[0])
    clauses = [*strong, *disputed[:1], *weak, *disputed, *clauses_behind_last_action(game)]
    return list(dict.fromkeys(clauses))


def blame_state_change_after_refusal(
    mismatch: Mismatch[Game, Action], refused: Action
) -> list[ClauseId]:
    """Return the clause at fault if a refused first flip seems to have fixed the round's group."""
    seen = Symptoms(mismatch)
    if not isinstance(refused, Reveal) or seen.state.round or not seen.missing:
        return []
    is_held = {flip.group for flip in seen.flips} == {refused.group}
    return ["costa-rica.explore.same-group"] if is_held else []


def clauses_behind_last_action(game: Game) -> list[str]:
    """Return the clauses that applied in a game's last action, the most unusual first."""
    unusual: list[ClauseId] = []
    if taken := first_event(game.events, events.Taken):
        if not taken.tiles:
            unusual.append("costa-rica.threats.leader-keeps")
        if runs_past_table(herds(game._state.table.piles)[taken.color]):
            unusual.append("costa-rica.score.cap")
    routine_last = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE_EVENTS))
    return list(dict.fromkeys([*unusual, *(event.clause for event in routine_last)]))


def variant_clause_for(clause: str) -> str:
    """Return the two-colour variant's clause on this clause's topic, or `clause` if it has none."""
    return _VARIANT_CLAUSE_BY_TOPIC.get(clause.split(".")[1], clause)


def clauses_that_allow(game: Game, action: Action | None) -> list[ClauseId]:
    """Return the clauses that make an action legal. For None, return those that allow the setup."""
    current, variant = game._state.round, game._state.setup.two_colors
    if not action:
        return ["costa-rica.two-colors.players" if variant else "costa-rica.setup.players"]
    clauses: list[ClauseId] = []
    if isinstance(action, Reveal):
        if current:
            clauses.append("costa-rica.explore.next-tile")
        clauses += ["costa-rica.explore.first-tile", "costa-rica.board.adjacent"]
        return [*clauses, "costa-rica.explore.own-group"]
    if isinstance(action, Take):
        if variant:
            clauses.append("costa-rica.two-colors.choice")
        return [*clauses, "costa-rica.offers.members", "costa-rica.claim.own-explorer"]
    if current and not next_tiles(game._state, current):
        clauses.append("costa-rica.dead-end.offers")
    return [*clauses, "costa-rica.offers.pass", "costa-rica.offers.members"]


def _has_impossible_pile(seen: Symptoms) -> bool:
    """Return True if the engine reports a pile that the last round cannot have produced.

    A pile must either be unchanged, or have gained exactly the animals on the round's tiles.
    """
    haul = Counter(herds([seen.round.tiles])[0]) if seen.previous._state.round else Counter()
    reported = seen.found.animals or {}
    return any(
        Counter(reported.get(color, {})) not in (Counter(old), Counter(old) + haul)
        for color, old in enumerate(herds(seen.previous._state.table.piles))
    )


def _has_impossible_winners(seen: Symptoms) -> bool:
    """Return True if no ruling on ties could give the reported winners."""
    winners = set(seen.found.winners or ())
    if not winners or not winners.issubset(top_scorers(seen.game.scores)):
        return True
    # With one colour each, a ruling can join or part winners, but not put a smaller herd first.
    return not seen.variant and winners.isdisjoint(seen.game.winners)


def contradicts_rulebook(mismatch: Mismatch[Game, Action]) -> bool:
    """Return True if the engine's state is wrong under every reading of the rulebook."""
    seen = Symptoms(mismatch)
    if not mismatch.action or seen.engine_is_stuck():
        return True
    if seen.second_threat and seen.wrong & {"animals", "discarded"}:
        return True
    if "animals" in seen.wrong:
        return _has_impossible_pile(seen)
    if "scores" in seen.wrong:
        # If the piles are reported right, or no tile has been taken, the scoring itself is wrong.
        return seen.found.animals is not None or any(scores.score_changed_in_round(seen))
    return seen.wrong == {"winners"} and _has_impossible_winners(seen)
