"""Measure how often `rainforest test` names the clause that a planted mistake breaks.

Each mistake gets a whole run of its game's cases, and the text report is read as a user reads it.
"""

import argparse
import inspect
import re
import runpy
import subprocess
import sys
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rainforest.conformance import check_engine
from tests.mistakes import held_out, held_out_plumbing, held_out_rare
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.engine import Engine
from tests.mistakes.game import Game
from tests.mistakes.mistake import mistakes_in
from tests.mistakes.parallel import parallel_map

SETS = {
    "held-out": held_out.MISTAKES,
    "rare": held_out_rare.MISTAKES,
    "plumbing": mistakes_in(vars(held_out_plumbing)),
    "catalogue": MISTAKES,
}
FIELDS = {"every": "every field", "required": "the required fields"}


class Verdict(NamedTuple):
    """What a text report says.

    Attributes:
        clause: The first clause that the report names.
        causes: How many different clauses it names, a failure with no clause counting as one.
        only_rulings: Whether it says of every failure that it differs from our ruling.
    """

    clause: str | None
    causes: int
    only_rulings: bool


def verdict_of(report):
    """Return the verdict of a text report."""
    failures = re.split(r"^(?=FAIL |ERROR )", str(report), flags=re.MULTILINE)[1:]
    lines = [re.search(r"^  (?:Clause|In play) +(\S+)", text, re.MULTILINE) for text in failures]
    clauses = [line and line[1] for line in lines]
    only_rulings = bool(failures) and all("Differs from our ruling" in text for text in failures)
    return Verdict(next(iter(clauses), None), len(set(clauses)), only_rulings)


def report_from_subprocess(mistake, *options, required_only=False):
    """Return what `rainforest test` prints with these options, when it can restart the engine."""
    file = inspect.getfile(mistake.code.inherit)
    engine = [sys.executable, "-m", "tests.mistakes.engine", mistake.name, "--file", file]
    engine += ["--required-only"] if required_only else []
    with TemporaryDirectory() as folder:
        test = ["test", "--game", mistake.game, "--out", folder, "--shrink-time", "0", *options]
        run = subprocess.run(
            [sys.executable, "-m", "rainforest", *test, "--", *engine],
            cwd=Path(__file__).parents[2],
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    assert run.stdout, run.stderr
    return run.stdout


def _whole_run(job):
    mistake, fields = job
    required_only = fields == "required"
    # A subprocess is slower, and its restarts matter only if one game can affect the next.
    if mistake.code.inherit is not Game.inherit:
        return verdict_of(report_from_subprocess(mistake, required_only=required_only))
    return verdict_of(check_engine(Engine(mistake, required_only=required_only), game=mistake.game))


def _remarks(mistake, verdict):
    if not verdict.causes:
        yield f"planted in {mistake.clause}; MISSED"
    elif verdict.clause != mistake.clause or verdict.causes > 1:
        yield f"planted in {mistake.clause}; named {verdict.clause}, in {verdict.causes} causes"
    if verdict.only_rulings and not mistake.ruling:
        yield "breaks the rulebook, but is called a ruling"


def _figures(verdicts):
    exact = sum(verdict.clause == mistake.clause for mistake, verdict in verdicts)
    same = sum(verdict.clause in mistake.also for mistake, verdict in verdicts)
    causes = [verdict.causes for _, verdict in verdicts]
    return (
        f"of {len(verdicts)}, caught {len(causes) - causes.count(0)}; "
        f"labelled clause first {exact}, or {exact + same} with equivalent clauses; "
        f"one cause {causes.count(1)}."
    )


def _parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help=f"{', '.join(SETS)}, or a Python file of other mistakes")
    parser.add_argument("patterns", nargs="*", default=["*"], help="only mistakes with such names")
    parser.add_argument("--fields", choices=FIELDS, help="only this choice of reported fields")
    parser.add_argument("--sample", type=int, metavar="N", help="only N mistakes, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the sample")
    options = parser.parse_args()
    if options.set not in SETS and not Path(options.set).is_file():
        parser.error(f"{options.set!r} is neither a set nor a file")
    return options


def main():
    options = _parse_arguments()
    mistakes = SETS.get(options.set) or mistakes_in(runpy.run_path(Path(options.set).resolve()))
    mistakes = [m for m in mistakes if any(fnmatchcase(m.name, p) for p in options.patterns)]
    if not mistakes:
        sys.exit("No mistake has such a name.")
    if options.sample:
        mistakes = Random(options.seed).sample(mistakes, min(options.sample, len(mistakes)))
    verdicts = {fields: [] for fields in ([options.fields] if options.fields else FIELDS)}
    jobs = list(product(mistakes, verdicts))
    for (mistake, fields), verdict in zip(jobs, parallel_map(_whole_run, jobs), strict=True):
        verdicts[fields].append((mistake, verdict))
        for remark in _remarks(mistake, verdict):
            print(f"  {mistake.name}, with {FIELDS[fields]}: {remark}", flush=True)
    for fields, found in verdicts.items():
        print(f"With {FIELDS[fields]}: {_figures(found)}")


if __name__ == "__main__":
    main()
