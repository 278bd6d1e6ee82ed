"""What a run's results come to. `results` gives the stage that each mutant's key reached."""

import tomllib
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

TARGET = 0.95
PLAY = "the rules of play"

UNSEEN = {
    "a clause's entry in the register": ["* without @clause"],
    "events and wording": [
        "*/events.py *",
        "* *.__phrase__ *",
        "wording.py *",
        "clause.py *",
        "costa_rica/scoring.py runs_past_table *",
        # Why an action is refused. Whether it is, `turn.choices` decides.
        *(f"*/refusals.py {name} *" for name in ("refusal", "why_illegal", "_*")),
    ],
    "views": ["*/visibility.py *"],
    "the numbers of questions": [
        "tropico/turns.py * state, rest = next_question(*table.number*",
        "tropico/turns.py next_question *number: int = *",
    ],
    "type checks of actions": ["validators.py *"],
    # An engine is sent a setup and actions, and never a position in mid-game.
    "checks of positions": ["*/positions.py *"],
    "checks of components": [
        "costa_rica/tiles.py *",
        "tropico/cards.py is_full_deck *",
        "tropico/cards.py shows_one_animal *",
        "tropico/cards.py clashes *",
        "tropico/questions.py positions *",
        *(
            f"*/refusals.py {thing}_refusal *"
            for thing in ("tile", "box", "board", "answer_card", "question", "card", "deck")
        ),
    ],
}
"""The parts of the spec that no vector is about, since their results never cross the protocol."""


def equivalents():
    """The keys of the mutants that are listed as changing nothing."""
    entries = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text("utf-8"))
    return {tuple(key) for entry in entries["equivalent"] for key in entry["mutants"]}


def part_of(key):
    """The part of the spec that a mutant is in."""
    text = " ".join(key)
    return next((p for p in UNSEEN if any(fnmatchcase(text, glob) for glob in UNSEEN[p])), PLAY)


def _tally(results, equivalent):
    parts = {part: Counter() for part in (PLAY, *UNSEEN)}
    for key in results.keys() - equivalent:
        parts[part_of(key)][results[key]] += 1
    return parts | {"the whole spec": sum(parts.values(), Counter())}


def _vectors_share(stages):
    """A mutant that cannot be imported is no credit to the vectors, so it is left out."""
    return stages["vectors"] / max(stages.total() - stages["import"], 1)


def figures(results, equivalent):
    """The lines of the report."""
    yield f"{len(results)} mutants, {len(equivalent & results.keys())} listed as equivalent."
    row = "{:<34}{:>8}{:>10}{:>9}{:>13}{:>7}{:>16}".format
    yield row(
        "The others, in",
        "mutants",
        "no import",
        "vectors",
        "other tests",
        "alive",
        "vectors' share",
    )
    for part, stages in _tally(results, equivalent).items():
        killed = [stages[stage] for stage in ("import", "vectors", "tests")]
        alive = stages.total() - sum(killed)
        yield row(part, stages.total(), *killed, alive, f"{_vectors_share(stages):.1%}")
    yield "The share is of those mutants that can be imported."


def faults(results, equivalent):
    """Each reason for the run to fail."""
    for key, stage in results.items():
        if stage == "survived" and key not in equivalent:
            yield f"Survived: {list(key)}"
        elif stage not in ("survived", "untried") and key in equivalent:
            yield f"Listed as equivalent, but killed: {list(key)}"
    for key in sorted(equivalent - results.keys()):
        yield f"Listed as equivalent, but there is no such mutant: {list(key)}"
    if untried := list(results.values()).count("untried"):
        yield f"{untried} mutants have not been tried."
    elif _vectors_share(_tally(results, equivalent)[PLAY]) < TARGET:
        yield f"The vectors kill under {TARGET:.0%} of the mutants in {PLAY}."
