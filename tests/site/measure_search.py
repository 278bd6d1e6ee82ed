"""Measure search on the held-out questions: `python -m tests.site.measure_search`.

It uses the ranking of `rainforest explain`. A browser test holds the site to the same results.
"""

import json
from collections import Counter
from pathlib import Path

from rainforest._search import find_rules

HELD_OUT_SETS = ("held_out_questions.json", "held_out_mixed_questions.json")


def read_questions(name):
    """Return a set's questions. One that the rules do not answer has no `clauses`."""
    return json.loads(Path(__file__).with_name(name).read_text("utf-8"))


def measure(questions, on_games_page):
    """Count the outcomes. A question is "found" if a right rule is among the first three."""
    counts = Counter()
    for each in questions:
        matches = find_rules(each["question"], each["game"] if on_games_page else "")
        if each["clauses"]:
            is_found = any(clause.id in each["clauses"] for clause in matches.clauses[:3])
            counts["answerable"] += 1
            counts["found"] += is_found
            counts["found, with a needless warning"] += is_found and matches.is_weak
            counts["missed, with no warning"] += not is_found and not matches.is_weak
        else:
            counts["unanswerable"] += 1
            counts["warned of, or nothing shown"] += matches.is_weak
    return counts


if __name__ == "__main__":
    for name in HELD_OUT_SETS:
        for place, on_games_page in (("the home page", False), ("the game's pages", True)):
            print(f"{name}, asked from {place}")
            for outcome, count in measure(read_questions(name), on_games_page).items():
                print(f"  {count:4} {outcome}")
