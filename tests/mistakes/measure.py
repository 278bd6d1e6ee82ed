"""How many planted mistakes `rainforest test` catches, and how well it tells their cause.

python -m tests.mistakes.measure [--set SET] [--fields every|required] [--file FILE] [GLOB...]
"""

import argparse
import gc
import multiprocessing
import runpy
import sys
from fnmatch import fnmatchcase
from functools import partial
from itertools import product
from typing import NamedTuple

from rainforest._records.result import Summary
from rainforest.conformance._session import open_session
from tests.mistakes import held_out, held_out_rare
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
from tests.mistakes.family.members import members
from tests.mistakes.mistake import mistakes_in
from tests.mistakes.rehearsal import Planted, cases_of, rehearsed, results_for
from tests.mistakes.tropico import Tropico

SETS = ("held-out", "rare", "catalogue", "family")
FIELDS = {"every": "every field", "required": "the required fields"}


class Told(NamedTuple):
    """What a report says: its first clause, how many causes, and if it is called a mere ruling."""

    clause: str | None = None
    causes: int = 0
    as_ruling: bool = False


def told(results):
    faults = sorted((result for result in results if result.failure), key=lambda r: r.rank)
    if not faults:
        return Told()
    causes = {(result.failure.clauses[:1] or result.cause, result.hints) for result in faults}
    as_ruling = all(r.status == "fail" and r.failure.breaks == "ruling" for r in faults)
    return Told(next(iter(faults[0].failure.clauses), None), len(causes), as_ruling)


def is_caught(member):
    """Whether any of the cases that may catch a generated mistake does."""
    engine = Planted(lambda: Engine(member.mistake))
    declared = open_session(engine, Summary("test", "case")).hello.games[member.mistake.game]
    for id in member.cases:
        trial = cases_of(member.mistake.game)[id].run(engine, declared)
        assert not trial.error, (member.mistake.name, trial.error.detail)
        if trial.failure:
            return True
    return False


_work = []


def _do(index):
    return _work[index]()


def in_parallel(work):
    """The results of these functions. The workers are forked, since classes cannot be sent."""
    _work[:] = work
    gc.freeze()
    with multiprocessing.get_context("fork").Pool() as pool:
        yield from pool.imap(_do, range(len(work)))


def share(count, total):
    return f"{count} of {total} ({count / max(total, 1):.1%})"


def told_with(mistake, fields):
    """By choice of fields, what is told. What is right with every field is right with fewer."""
    untouched = set()
    return {
        name: told(results_for(mistake, name == "required", untouched=untouched))
        for name in FIELDS
        if name in fields
    }


def remarks(mistake, said):
    if said.clause != mistake.clause or said.causes != 1:
        what = f"named {said.clause}, in {said.causes} causes" if said.causes else "PASSES"
        yield f"planted in {mistake.clause}; {what}"
    if said.as_ruling and not mistake.ruling:
        yield "breaks the rulebook, but is called a ruling"


def figures(found):
    """One line on what was told of each mistake."""
    total, caught = len(found), sum(bool(said.causes) for said in found.values())
    exact = sum(said.clause == mistake.clause for mistake, said in found.items())
    same = sum(said.clause in mistake.also for mistake, said in found.items())
    single = sum(said.causes == 1 for said in found.values())
    return (
        f"caught {share(caught, total)}; first clause right {share(exact, total)}, "
        f"or {share(exact + same, total)} with those that say the same; "
        f"one cause {share(single, total)}."
    )


def measure(title, mistakes, fields):
    """Print the figures for a set, and return whether all were caught with every field."""
    print(title)
    for game, name in product({mistake.game for mistake in mistakes}, fields):
        for id in cases_of(game):
            rehearsed(id, game, name == "required")
    found = {name: {} for name in fields}
    work = [partial(told_with, mistake, fields) for mistake in mistakes]
    for mistake, by_fields in zip(mistakes, in_parallel(work), strict=True):
        for name, said in by_fields.items():
            found[name][mistake] = said
            for remark in remarks(mistake, said):
                print(f"    {mistake.name}, with {FIELDS[name]}: {remark}", flush=True)
    for name in found:
        print(f"  With {FIELDS[name]}: {figures(found[name])}", flush=True)
    # Some mistakes show only in optional fields, so nothing is demanded without those.
    return all(said.causes for said in found.get("every", {}).values())


def measure_family(family):
    print("family")
    caught = list(in_parallel([lambda m=member: is_caught(m) for member in family]))
    for member, is_found in zip(family, caught, strict=True):
        if not is_found:
            print(f"    {member.mistake.name}: PASSES")
    print(f"  Caught {share(sum(caught), len(family))}.")
    return all(caught)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("globs", nargs="*", default=["*"], help="only mistakes with such names")
    parser.add_argument("--set", choices=SETS, action="append", help="only this set")
    parser.add_argument("--fields", choices=FIELDS, action="append", help="report only these")
    parser.add_argument("--file", help="a module of other mistakes, to measure in their place")
    args = parser.parse_args()

    def is_chosen(mistake):
        return any(fnmatchcase(mistake.name, glob) for glob in args.globs)

    sets = {"held-out": held_out.MISTAKES, "rare": held_out_rare.MISTAKES, "catalogue": MISTAKES}
    if args.file:
        sets = {args.file: mistakes_in(runpy.run_path(args.file))}
    titles = list(sets) if args.file else args.set or SETS
    passed = []
    for title in titles:
        if title == "family":
            family = [*members(CostaRica), *members(Tropico)]
            if chosen := [member for member in family if is_chosen(member.mistake)]:
                passed.append(measure_family(chosen))
        elif chosen := list(filter(is_chosen, sets[title])):
            # The catalogue is so large that it gets the required fields only on request.
            fields = args.fields or (["every"] if title == "catalogue" else list(FIELDS))
            # The rare set is there to show how much still gets through.
            passed.append(measure(title, chosen, fields) or title == "rare")
    if not passed:
        sys.exit("No mistake has such a name.")
    if not all(passed):
        sys.exit("A mistake was missed.")


if __name__ == "__main__":
    main()
