"""Check that `rainforest test` catches every mistake in the catalogue, and every generated mistake.

`caught_by.tsv` lists a case that caught each mistake before, and that case is tried first. A
mistake counts as missed only if it passes the whole suite. The exit status is 1 if any is missed.
"""

import argparse
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from rainforest.conformance import check_engine
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.generated.conditions import generate_names, generated_mistake
from tests.mistakes.parallel import parallel_map
from tests.mistakes.tropico import Tropico
from tests.mistakes.undetectable import engine_with_undetectable_mistakes

_FILE = Path(__file__).with_name("caught_by.tsv")
CAUGHT_BY = dict(line.split("\t") for line in _FILE.read_text("utf-8").splitlines())


def failing_cases(name, pattern):
    """Return the ids of the cases that fit a pattern and catch a mistake, the shortest first."""
    mistake = PLANTABLE.get(name) or generated_mistake(name)
    report = check_engine(Engine(mistake), game=mistake.game, run=pattern)
    failing = [case for case in report.cases if case.id in report.failed]
    # Only the catalogue has planted crashes. Any other crash is a fault of this test code.
    assert name in PLANTABLE or all(case.status == "fail" for case in failing), str(report)
    return [case.id for case in sorted(failing, key=lambda case: case.step or 0)]


def catching_case(name):
    """Return the id of a case that catches a mistake, or None if the whole suite misses it.

    The result is a pattern if the mistake shows only when several cases run in a row.
    """
    patterns = ["*"]
    if known := CAUGHT_BY.get(name):
        if failing_cases(name, known):
            return known
        patterns.insert(0, ".".join(known.split(".")[:2]) + "*")
    for pattern in patterns:
        if failing := failing_cases(name, pattern):
            return next((id for id in failing if failing_cases(name, id)), pattern)
    return None


def _report_if_failed(make_engine):
    report = check_engine(make_engine())
    return "" if report.ok else str(report)


def _parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", help="check only the mistakes with such names")
    parser.add_argument("--update", action="store_true", help="save the cases in caught_by.tsv")
    parser.add_argument(
        "--generate", action="store_true", help="look for new generated mistakes to check too"
    )
    return parser.parse_args()


def main():
    options = _parse_arguments()
    names = {*PLANTABLE, *CAUGHT_BY}
    if options.generate:
        names.update(*parallel_map(generate_names, [CostaRica, Tropico]))
    if options.patterns:
        names = {name for name in names if any(fnmatchcase(name, p) for p in options.patterns)}
        if not names:
            sys.exit("No mistake has such a name.")
    # A catch proves nothing if the suite fails every engine.
    elif wrong := "".join(
        parallel_map(_report_if_failed, [Engine, engine_with_undetectable_mistakes])
    ):
        sys.exit(f"{wrong}\nThe suite failed an engine that it should pass.")

    names, caught = sorted(names), {}
    for name, case in zip(names, parallel_map(catching_case, names), strict=True):
        if case:
            caught[name] = case
        if not case or case != CAUGHT_BY.get(name):
            print(f"{name}: now caught by {case}" if case else f"{name}: MISSED", flush=True)
    planted = PLANTABLE.keys() & names
    for title, group in (("Catalogue", planted), ("Generated", set(names) - planted)):
        print(f"{title}: caught {len(group & caught.keys())} of {len(group)}.")
    if options.update:
        lines = (f"{name}\t{case}\n" for name, case in sorted((CAUGHT_BY | caught).items()))
        _FILE.write_text("".join(lines), "utf-8", newline="\n")
    elif caught.items() - CAUGHT_BY.items():
        print("Run again with --update to save the new cases, so that later runs are quick.")
    if len(caught) < len(names):
        sys.exit("A mistake was missed.")


if __name__ == "__main__":
    main()
