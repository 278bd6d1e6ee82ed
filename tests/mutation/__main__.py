"""Mutate the spec, and fail unless every mutant is killed or listed as equivalent."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path

from rich.progress import track

from tests.mutation.mutants import mutants_of
from tests.mutation.trial import TESTS, Bench
from tests.mutation.verdict import equivalents, faults, figures

ROOT = Path(__file__).parents[2]
SAVED = ROOT / ".cache" / "mutation.json"

_shared = {}
"""What the workers inherit by being forked."""
_killers = defaultdict(set)
"""By file, the vectors and test files that have killed a mutant in this worker."""


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.mutation", description=__doc__)
    parser.add_argument("files", nargs="*", help="try only these, such as tropico/ending.py")
    parser.add_argument("--survivors", action="store_true", help="skip those already killed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="mutants at a time")
    return parser, parser.parse_args()


def copy_tree(copy):
    for folder in ("spec", "reference", "tests/support", "tests/machines", TESTS):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    sys.path[:0] = [str(copy / "spec"), str(copy / "reference"), str(copy)]
    sys.dont_write_bytecode = False
    return copy / "spec" / "rainforest_spec"


def _stage(mutant):
    stage, killer = _shared["bench"].trial(mutant, _killers[mutant.file])
    if stage == "import" and mutant.in_body and mutant.key[:2] not in _shared["bench"].on_import:
        raise RuntimeError(f"this mutant could not be planted: {mutant.key}")
    _killers[mutant.file].add(killer)
    return stage


def _run(spec, mutants, jobs):
    """Each mutant's key, with the stage at which it was killed."""
    bench = _shared["bench"] = Bench(spec)
    if (outcome := bench.trial(None))[0] != "survived":
        sys.exit(f"The spec fails with no mutant at all, at: {' '.join(outcome)}")
    with get_context("fork").Pool(jobs) as pool:
        stages = track(pool.imap(_stage, mutants, chunksize=8), "Mutants", total=len(mutants))
        yield from zip((mutant.key for mutant in mutants), stages, strict=True)


def _save(results):
    SAVED.parent.mkdir(exist_ok=True)
    unfinished = SAVED.with_suffix(".part")
    unfinished.write_text(json.dumps([[*key, stage] for key, stage in results.items()]), "utf-8")
    unfinished.replace(SAVED)


def main():
    parser, arguments = _arguments()
    earlier = {}
    if (arguments.files or arguments.survivors) and SAVED.exists():
        earlier = {tuple(key): stage for *key, stage in json.loads(SAVED.read_text("utf-8"))}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        spec = copy_tree(Path(folder).resolve())
        files = [path.relative_to(spec).as_posix() for path in sorted(spec.rglob("*.py"))]
        for name in set(arguments.files) - set(files):
            parser.error(f"spec/rainforest_spec has no module {name}")
        mutants = [m for file in files for m in mutants_of(file, (spec / file).read_text("utf-8"))]
        results = {mutant.key: earlier.get(mutant.key, "untried") for mutant in mutants}
        chosen = [
            mutant
            for mutant in mutants
            if mutant.file in (arguments.files or files)
            and (not arguments.survivors or results[mutant.key] in ("survived", "untried"))
        ]
        for key, stage in _run(spec, chosen, arguments.jobs):
            results[key] = stage
            _save(results)
    if len(chosen) < len(mutants):
        print(f"Tried {len(chosen)} mutants. Any other result is from an earlier run.")
    found = list(faults(results, equivalents()))
    print(*figures(results, equivalents()), *found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
