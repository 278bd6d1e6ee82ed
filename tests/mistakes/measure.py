"""How many planted mistakes `rainforest test` catches, and how often it names the right clause.

python -m tests.mistakes.measure [--required-only] [GLOB...]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import partial

from rainforest._games import GAMES
from rainforest._records.result import Summary
from rainforest.conformance._cases import all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._suite import run_suite
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.held_out import HELD_OUT

WANTED_SHARE = 0.9


class Planted(InProcess):
    """An engine in this process that can be started afresh, as a subprocess can."""

    can_restart = True

    def __init__(self, make_engine):
        super().__init__(make_engine())
        self.make_engine = make_engine

    def stop(self):
        self.handler = self.make_engine()
        return super().stop()


def first_clause(name, required_only=False):
    """The first clause in the report on an engine with this mistake, or None if it passes."""
    game = PLANTABLE[name].game
    engine = Planted(partial(Engine, name, required_only=required_only))
    results = run_suite(engine, all_cases({game: GAMES[game]}), Summary("test", "case"))
    faults = [result for result in results if result.failure]
    return min(faults, key=lambda result: result.rank).failure.clauses[0] if faults else None


def measure(title, mistakes, required_only):
    """Print the figures for one set, and return whether all were caught, and the share named."""
    with ProcessPoolExecutor() as pool:
        run = partial(first_clause, required_only=required_only)
        named = dict(zip(mistakes, pool.map(run, [m.name for m in mistakes]), strict=True))
    for mistake, clause in named.items():
        if clause != mistake.clause:
            verdict = "same rule" if clause in mistake.also else "other" if clause else "MISSED"
            print(f"  {verdict:9} {mistake.name}: planted in {mistake.clause}, named {clause}")
    caught = sum(clause is not None for clause in named.values())
    exact = sum(clause == mistake.clause for mistake, clause in named.items())
    either = exact + sum(clause in mistake.also for mistake, clause in named.items())
    print(
        f"{title}: {caught} of {len(named)} caught. The first clause named is the broken one for "
        f"{exact} ({exact / len(named):.1%}), or one that says the same for {either} "
        f"({either / len(named):.1%})."
    )
    return caught == len(named), exact / len(named)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("globs", nargs="*", default=["*"], help="only mistakes with such names")
    parser.add_argument("--required-only", action="store_true", help="report no optional field")
    args = parser.parse_args()
    figures = {}
    for title, mistakes in {"Catalogue": MISTAKES, "Held out": HELD_OUT}.items():
        if chosen := [m for m in mistakes if any(fnmatchcase(m.name, g) for g in args.globs)]:
            figures[title] = measure(title, chosen, args.required_only)
    if not figures:
        sys.exit("No mistake has such a name.")
    # Some mistakes show only in optional fields, so nothing is demanded without those.
    if not args.required_only:
        if not all(caught for caught, _ in figures.values()):
            sys.exit("A mistake was missed.")
        if args.globs == ["*"] and figures["Catalogue"][1] < WANTED_SHARE:
            sys.exit("The first clause is right for fewer than 90%.")


if __name__ == "__main__":
    main()
