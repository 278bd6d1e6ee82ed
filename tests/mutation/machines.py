"""Measure the share of the rules' mutants that the state machines catch with no vector's help."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path

from tests.mutation.__main__ import copy_tree
from tests.mutation.mutants import mutants_of
from tests.mutation.trial import import_afresh, last_stage, places_run, swap_body
from tests.mutation.verdict import PLAY, equivalents, part_of

_shared = {}
"""What the workers inherit by being forked."""


def _import_machines():
    """Import the machines from the copy of the tree, under the settings of `make test`."""
    for name in [name for name in sys.modules if name.startswith("tests.machines")]:
        del sys.modules[name]
    from hypothesis import Phase

    import tests.conftest  # noqa: F401 (loads the profile)
    from tests.machines.machines import MACHINES, run

    return lambda game: [run(machine, phases=[Phase.generate]) for machine in MACHINES[game]]


def _stages(mutant):
    """Name each stage as it begins. A mutant that fails a stage never reaches the next."""
    path, run = _shared["spec"] / mutant.file, _shared["run"]
    yield "import"
    if mutant.in_body and mutant.key[:2] not in _shared["on import"]:
        swap_body(mutant, path)
    else:
        import_afresh(mutant, path)
        run = _import_machines()
    yield "machines"
    run(mutant.file.partition("/")[0].replace("_", "-"))
    yield "survived"


def _stage(mutant):
    return last_stage(_stages(mutant))[0]


def main():
    parser = argparse.ArgumentParser("python -m tests.mutation.machines", description=__doc__)
    parser.add_argument("files", nargs="*", help="try only these, such as tropico/ending.py")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="mutants at a time")
    arguments, equivalent, counts = parser.parse_args(), equivalents(), Counter()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        spec = copy_tree(Path(folder).resolve())
        with places_run(spec) as on_import:
            run = _import_machines()
        for game in ("costa-rica", "tropico"):
            run(game)  # A machine that fails by itself would seem to catch every mutant.
        _shared.update({"spec": spec, "run": run, "on import": on_import})
        files = arguments.files or [
            p.relative_to(spec).as_posix() for p in sorted(spec.glob("*/*.py"))
        ]
        mutants = [
            mutant
            for file in files
            for mutant in mutants_of(file, (spec / file).read_text("utf-8"))
            if part_of(mutant.key) == PLAY and mutant.key not in equivalent
        ]
        with get_context("fork").Pool(arguments.jobs) as pool:
            for mutant, stage in zip(mutants, pool.imap(_stage, mutants), strict=True):
                counts[stage] += 1
                if stage == "survived":
                    print(f"Survived: {list(mutant.key)}", flush=True)
    tried = counts["machines"] + counts["survived"]
    print(f"{counts['import']} mutants of {PLAY} cannot be imported.")
    print(f"The machines catch {counts['machines']} of the other {tried}.")


if __name__ == "__main__":
    main()
