"""What is promised for good: each list in `lists/`, and how to work it out from the code."""

import json
from collections.abc import Callable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen
from typer.main import get_command
from typer.testing import CliRunner

from rainforest._cli import app
from rainforest._vectors import all_vectors
from rainforest_spec.clause import CLAUSES
from tests.gates.api import handed_out_lines, module_lines
from tests.gates.command_line import command_lines

LISTS = Path(__file__).parent / "lists"
FORMAT_1 = Path(__file__).parent / "format1"
DIGEST = Path(__file__).parent / "vector-digest.txt"
UPDATE = "python -m tests.gates.update"


@frozen
class Promise:
    """A committed list, how to get today's, and any module that must be installed for that."""

    name: str
    lines: Callable
    needs: str = "rainforest"

    @property
    def path(self):
        return LISTS / f"{self.name}.txt"

    @property
    def can_be_checked(self):
        return find_spec(self.needs) is not None

    def removed(self):
        return sorted(read_lines(self.path) - set(self.lines()))

    def added(self):
        return sorted(set(self.lines()) - read_lines(self.path))

    def extend(self):
        """Add what is new to the list, and take nothing from it."""
        write_lines(self.path, read_lines(self.path).union(self.lines()))


def read_lines(path):
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


def write_lines(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")


def _fingerprint(text):
    return sha256(text.encode()).hexdigest()[:16]


def _rulings():
    for ruling in filter(None, (clause.ruling for clause in CLAUSES.values())):
        yield f"{ruling.name} is {ruling.default} by default"
        yield from (f"{ruling.name}={reading}" for reading in ruling.readings)


def _api():
    yield from module_lines("rainforest", "rainforest.costa_rica", "rainforest.tropico")
    yield from module_lines(
        "rainforest.conformance", "rainforest.strategies", "rainforest.adapters"
    )
    yield from handed_out_lines()


def _case_ids():
    """Users keep these ids in their lists of known failures."""
    listing = CliRunner().invoke(app, ["test", "--list"], catch_exceptions=False).output
    return [line.split()[0] for line in listing.splitlines()]


def _fixtures():
    return [f"{path.name} {_fingerprint(path.read_text('utf-8'))}" for path in FORMAT_1.iterdir()]


PROMISES = [
    Promise("clauses", lambda: CLAUSES),
    Promise("rulings", _rulings),
    Promise("vectors", lambda: [vector.id for vector in all_vectors()]),
    Promise("cases", _case_ids),
    Promise("api", _api),
    Promise("api-open-spiel", lambda: module_lines("rainforest.adapters.open_spiel"), "pyspiel"),
    Promise("api-pettingzoo", lambda: module_lines("rainforest.adapters.pettingzoo"), "pettingzoo"),
    Promise("commands", lambda: command_lines("rainforest", get_command(app))),
    Promise("format1", _fixtures),
]


def vector_digest():
    """A line for each file that `rainforest vectors` writes, so that a change names its vector."""
    with TemporaryDirectory() as folder:
        result = CliRunner().invoke(app, ["vectors", folder], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        records = (json.loads(path.read_bytes()) for path in Path(folder).iterdir())
        return {f"{r['id']} {_fingerprint(json.dumps(r, sort_keys=True))}" for r in records}
