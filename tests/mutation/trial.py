"""Trying one mutant, in a forked process.

The project is imported only inside functions, so that it comes from the copy of the tree.
"""

import contextlib
import gc
import inspect
import json
import os
import resource
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

import pytest

CPU_SECONDS = 30
MEMORY = 2 * 1024**3
TESTS = "tests/spec_details"
_PYTEST = ["-xq", "--tb=no", "--assert=plain", "--noconftest", "-p", "no:cacheprovider"]


@contextlib.contextmanager
def places_run(spec):
    """Yield a set that ends up with the file and name of each spec function that was called."""
    ran, places = set(), set()
    sys.setprofile(lambda frame, event, _: event == "call" and ran.add(frame.f_code))
    try:
        yield places
    finally:
        sys.setprofile(None)
    places.update(
        (Path(code.co_filename).relative_to(spec).as_posix(), code.co_qualname)
        for code in ran
        if code.co_filename.startswith(str(spec))
    )


def _import_engine():
    """A function that tells whether the engine agrees with an exported vector."""
    from rainforest._games import RECORD_PLUGINS
    from rainforest._records.judge import judge
    from rainforest._records.log import Options
    from rainforest._records.record import read_record
    from rainforest.conformance._server import Server

    def replies_to_the_letter(record):
        server = Server()
        if server({"cmd": "new", **record}).get("state") != record.get("start"):
            return False
        for step in record.get("steps", ()):
            reply = server({"cmd": "act", **step})
            if (reply["ok"], reply["state"]) != ("refused" not in step, step["expect"]):
                return False
        return True

    # The judge is slower, and knows which differences of order are allowed.
    return lambda record: (
        replies_to_the_letter(record)
        or judge(read_record(record, RECORD_PLUGINS), Options(literal=True)).passed
    )


class Bench:
    """The unchanged spec, with its vectors as it exports them.

    Attributes:
        records: The vectors, shortest first.
        reach: For each function of the spec, the records that run it.
        on_import: The functions that run on import, and so bear on every record.
    """

    def __init__(self, spec):
        self.spec = spec
        with places_run(spec) as self.on_import:
            self._follow = _import_engine()
        assert self.on_import, "the spec was not imported from the copy"
        from rainforest._vectors import all_vectors
        from tests.support.clauses import clear_caches

        records = json.loads(json.dumps([vector.record({}) for vector in all_vectors()]))
        self.records = sorted(records, key=lambda record: len(record.get("steps", ())))
        self.reach = {}
        for record in self.records:
            clear_caches()
            with places_run(spec) as places:
                self._follow(record)
            for place in places:
                self.reach.setdefault(place, []).append(record)
        clear_caches()
        gc.freeze()

    def trial(self, mutant, first=()):
        """The stage at which a mutant failed, crashed or ran out of time, and on what.

        Vectors and test files that are named in `first` are tried first.
        """
        return last_stage(self._stages(mutant, first))

    def _stages(self, mutant, first):
        """Name each stage as it begins, and stop at the first that the mutant fails."""
        follow, records = self._follow, self.records
        yield "import"
        if mutant and mutant.in_body and mutant.key[:2] not in self.on_import:
            swap_body(mutant, self.spec / mutant.file)
            records = self.reach.get(mutant.key[:2], ())
        elif mutant:
            import_afresh(mutant, self.spec / mutant.file)
            follow = _import_engine()
            game = mutant.file.rpartition("/")[0].replace("_", "-")
            records = [record for record in records if record["game"].startswith(game)]
        for record in sorted(records, key=lambda record: record["id"] not in first):
            yield f"vectors {record['id']}"
            if not follow(record):
                return
        files = sorted(map(str, Path(TESTS).glob("test_*.py")))
        for file in sorted(files, key=lambda file: file not in first):
            yield f"tests {file}"
            if pytest.main([file, *_PYTEST]) != pytest.ExitCode.OK:
                return
        yield "survived"


def last_stage(stages):
    """Go through the stages in a forked process. Return the last one begun, and its detail."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            _confine()
            for stage in stages:
                os.write(writing, f"{stage}\n".encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as lines:
        stage, _, killer = lines.read().splitlines()[-1].partition(" ")
    os.waitpid(child, 0)
    return stage, killer


def _confine():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"


def swap_body(mutant, path):
    """Give the loaded function the mutant's code, which is far quicker than importing again."""
    code = compile(mutant.source, path, "exec")
    value = import_module(f"rainforest_spec.{mutant.file.removesuffix('.py').replace('/', '.')}")
    for name in mutant.place.split("."):
        (code,) = [c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name]
        value = vars(value)[name]
    function = inspect.unwrap(getattr(value, "fget", value))
    assert isinstance(function, FunctionType)
    function.__code__ = code


def import_afresh(mutant, path):
    """Forget the project's modules, so that the next import loads the mutant."""
    get_code = SourceFileLoader.get_code

    def mutated(loader, name):
        if loader.path == str(path):
            return compile(mutant.source, path, "exec")
        return get_code(loader, name)

    SourceFileLoader.get_code = mutated
    for name in [name for name in sys.modules if name.startswith("rainforest")]:
        del sys.modules[name]
