"""What holds however the rulebook's open points are decided, so that no ruling can excuse it."""

from collections import Counter

from rainforest._records.diagnosis import Mismatch
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.winning import top_scorers


def _has_impossible_pile(seen: Symptoms) -> bool:
    """A pile stays as it is, or gains all the tiles of the round."""
    haul = Counter(herds([seen.round.tiles])[0]) if seen.previous._state.round else Counter()
    before = herds(seen.previous._state.table.piles)
    return any(
        Counter(seen.found["animals"].get(color, {})) not in (Counter(old), Counter(old) + haul)
        for color, old in enumerate(before)
    )


def _has_impossible_winners(seen: Symptoms) -> bool:
    winners = set(seen.found["winners"])
    if not winners or not winners.issubset(top_scorers(seen.game.scores)):
        return True
    # With one colour each, a ruling can join or part winners, but not put a smaller herd first.
    return not seen.variant and winners.isdisjoint(seen.game.winners)


def defies_rulebook(mismatch: Mismatch) -> bool:
    """Whether a state is wrong in what the rulebook does state."""
    seen = Symptoms(mismatch)
    if not mismatch.action or seen.hangs():
        return True
    if seen.second_threat and seen.wrong & {"animals", "discarded"}:
        return True
    if "animals" in seen.wrong:
        return _has_impossible_pile(seen)
    if "scores" in seen.wrong:
        return "animals" in seen.found  # The piles are right, so it is the scoring that is not.
    return seen.wrong == {"winners"} and _has_impossible_winners(seen)
