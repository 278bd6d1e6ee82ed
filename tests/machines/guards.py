"""Invariants: what must hold in every game, said without the help of the clauses.

The name of an invariant's first parameter says when it is checked, and what it is given:

| Parameter | Checked | Given |
|---|---|---|
| `start` | once | the game before any action, and its state |
| `game` | at every position | the game, and its state |
| `move` | at every action | a `Move` |
| `outcome` | when a round or a question is settled | the `Move` that settled it |
| `trail` | now and then, and at the end | every `Move` so far, and a source of chance |
"""

import inspect
from collections import defaultdict


def guards(*clause_ids):
    """Mark a function as an invariant, and name the clauses whose work it checks."""

    def mark(function):
        function.clauses = clause_ids
        return function

    return mark


class Violation(AssertionError):
    """Some invariants do not hold. `names` has all that failed at that moment."""

    def __init__(self, names):
        super().__init__(names)
        self.names = names

    def __str__(self):
        return f"does not hold: {', '.join(self.names)}"


class Invariants:
    """The invariants of some modules, sorted by when they are checked."""

    def __init__(self, *modules):
        self.all = [f for module in modules for f in vars(module).values() if hasattr(f, "clauses")]
        self.by_moment = defaultdict(list)
        for invariant in self.all:
            self.by_moment[next(iter(inspect.signature(invariant).parameters))].append(invariant)

    def check(self, **moments):
        """Check all that are due, given a tuple of arguments for each moment."""
        failed = {}
        for moment, arguments in moments.items():
            for invariant in self.by_moment[moment]:
                try:
                    invariant(*arguments)
                except AssertionError as error:
                    failed[invariant.__name__] = error
        if failed:
            raise Violation(list(failed)) from next(iter(failed.values()))

    def check_start(self, game, state):
        self.check(start=(game, state), game=(game, state))

    def check_move(self, move, position=True):
        """Check an action, and the position after it unless that has been checked before."""
        moments = {"move": (move,)}
        if move.settles:
            moments["outcome"] = (move,)
        if position:
            moments["game"] = (move.next_game, move.after)
        self.check(**moments)
