"""Records to test with, and the command line to judge them."""

import json
from dataclasses import dataclass
from pathlib import Path

from typer.testing import CliRunner

from rainforest import costa_rica
from rainforest._cli import app
from rainforest._io.errors import BadInput, RuleError

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
DATA = ROOT / "tests" / "records" / "data"
CELLS = [(q, r) for q in range(-4, 5) for r in range(-4, 5) if abs(q + r) <= 4]


def independent(name):
    """Games that were played by a separately built engine: conforming, loose or tampered."""
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


def example(name):
    return json.loads((EXAMPLES / "records" / f"{name}.json").read_text("utf-8"))


def board(threats=(), **others):
    """A deal with a monkey everywhere, and a threat on these cells."""
    return {
        cell: costa_rica.Tile("forest", ("monkey",), cell in threats) for cell in CELLS
    } | others


def flip(player, q, r, group=0):
    return {"action": {"player": player, "type": "reveal", "group": group, "at": [q, r]}}


def passes(*players):
    return [{"action": {"player": player, "type": "pass"}} for player in players]


def take(player, color=None):
    return {
        "action": {"player": player, "type": "take", "color": player if color is None else color}
    }


def costa_rica_record(steps, threats=(), players=2, **options):
    return costa_rica.new_game(players, deal=board(threats), **options).to_record() | {
        "steps": steps
    }


@dataclass
class Run:
    status: int
    out: str

    @property
    def report(self):
        return json.loads(self.out)

    @property
    def text(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


def rainforest(*args, input=None):
    """Run a command in this process. Any exception but a clear error fails the test."""
    try:
        result = CliRunner().invoke(app, [str(arg) for arg in args], input, catch_exceptions=False)
    except (BadInput, RuleError) as error:
        return Run(2, str(error))
    return Run(result.exit_code, result.stdout or result.stderr)


def checked(*records, flags=()):
    """The JSON report on some records."""
    lines = "".join(json.dumps(record) + "\n" for record in records)
    return rainforest("check", "--report", "json", *flags, "-", input=lines).report


def verdict(record, *flags):
    (result,) = checked(record, flags=flags)["results"]
    return result
