"""The preconditions that say when an invariant applies, and the label that names its clauses.

An invariant reads these attributes of the machine:

| Attribute | Value |
|---|---|
| `game`, `state` | The present position, as a game and as plain values. |
| `move` | The action just played, with the positions around it. None if it was refused. |
| `trail` | Every move since the start. |
"""

from collections import Counter
from functools import wraps

TIMES_CHECKED = Counter()
"""How often each invariant has run. A test fails if some invariant never has."""


def guards(*clause_ids):
    """Name the clauses whose work an invariant checks, for the site and for the tests."""

    def label(check):
        @wraps(check)
        def counted(self):
            TIMES_CHECKED[check.__qualname__] += 1
            check(self)

        counted.clauses = clause_ids
        return counted

    return label


def at_the_deal(self):
    return self.from_the_deal and self.is_new_position and not self.move


def at_a_generated_position(self):
    return self.is_new_position and not self.move and not self.game.history


def at_a_new_position(self):
    return self.is_new_position


def between_rounds(self):
    return self.is_new_position and self.state.round is None


def after_an_action(self):
    return self.move is not None


def after_a_round(self):
    return self.move is not None and self.move.settles


after_a_question = after_a_round


def now_and_then(self):
    """Return True at the end and once earlier. These invariants replay the game, which is slow."""
    return self.move is not None and self.is_time_to_look_back


def now_and_then_since_the_deal(self):
    return self.from_the_deal and now_and_then(self)
