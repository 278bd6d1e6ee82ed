"""What holds however the rulebook's open points are decided, so that no ruling can excuse it."""

from rainforest._records.diagnosis import Mismatch
from rainforest.tropico._diagnosis.symptoms import Symptoms
from rainforest_spec.tropico import events


def defies_rulebook(mismatch: Mismatch) -> bool:
    """Whether a state is wrong in what the rulebook does state."""
    seen = Symptoms(mismatch)
    if not seen.event(events.Revealed):
        return True  # Every open point arises when the answers are turned over.
    if seen.hangs():
        return True
    if "scores" in seen.wrong and "draw" in seen.found and not set(seen.gains) <= {0, 1}:
        return True
    return "pile" in seen.wrong and bool(seen.event(events.Checked))
