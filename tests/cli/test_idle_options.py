"""An option that had no effect is reported, and the verdict stays what it was."""

import json
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rainforest._cli import app
from tests.support.command import CARDS, COMMAND, GOOD
from tests.support.records import EXAMPLES, example, rainforest

LOGS = EXAMPLES / "logs"
ENGINE = ["--", *COMMAND, "engine"]
ONE_CASE = ["--run", "tropico.example.check"]


@cache
def exported(game):
    return rainforest("components", "export", game).out


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text(exported("tropico"))
    Path("tiles.csv").write_text(exported("costa-rica"))
    for name, readings in (("declared", {"as_many": "equal"}), ("silent", {})):
        record = example("tropico")
        record["setup"]["rulings"] = readings
        Path(f"{name}.json").write_text(json.dumps(record))


def said(*args):
    done = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return " ".join(done.output.split())


@pytest.mark.parametrize(
    "command", [["check"], ["check", "--report", "junit"], ["replay"], ["deals"]], ids=str
)
@pytest.mark.parametrize(
    ("record", "flag", "value"),
    [
        (GOOD, "--components", "cards.csv"),
        (GOOD, "--ruling", "as_many=at_least"),
        ("declared.json", "--ruling", "as_many=at_least"),
        (GOOD, "--quirk", "answers_changed"),
        (GOOD, "--quirk", "passes_omitted"),
        (CARDS, "--coordinates", "odd-r"),
        (CARDS, "--center", "4,4"),
        (GOOD, "--center", ""),
        (GOOD, "--word", "lizard=basilisk"),
        (GOOD, "--ignore-field", "date"),
        (CARDS, "--terms", LOGS / "terms.json"),
    ],
)
def test_options_for_reading_logs(command, record, flag, value):
    assert flag in said(*command, record, flag, value).rpartition("had no effect")[0]


@pytest.mark.parametrize(
    ("args", "flag"),
    [
        (["check", GOOD, "--report", "json", "--never-reached"], "--never-reached"),
        (["check", GOOD, "--report", "json", "--report", "text"], "An earlier --report"),
        (["replay", GOOD, "--force"], "--force"),
        (["explain", "threat", "--code"], "--code"),
        (["replay", GOOD, "--html", "page.html", "--pictures"], "--pictures"),
        (["replay", GOOD, "--html", "page.html", "--all-clauses"], "--all-clauses"),
        (["simulate", "tropico", "--games", 1, "--out", "-", "--force"], "--force"),
        (["components", "export", "tropico", "--force"], "--force"),
        slow(["test", *ONE_CASE, "--skip", "costa-rica.*", *ENGINE], "--skip costa-rica.*"),
        slow(["fuzz", "--games", 1, "--components", "cards.csv", *ENGINE], "--components"),
        slow(["fuzz", "--games", 1, "--force", *ENGINE], "--force"),
    ],
)
def test_options_that_the_rest_of_the_line_leaves_no_use_for(args, flag):
    assert f"{flag} had no effect" in said(*args)


@pytest.mark.parametrize(
    "args",
    [
        [
            "check",
            LOGS / "games.jsonl",
            "--terms",
            LOGS / "terms.json",
            "--quirk",
            "passes_omitted",
        ],
        ["check", "silent.json", GOOD, "--ruling", "as_many=equal", "--never-reached"],
        ["check", GOOD, "--components", "tiles.csv", "--jobs", 2],
        ["replay", GOOD, "--html", "cards.csv", "--force"],
        slow(["fuzz", "--games", 1, "--components", "tiles.csv", *ENGINE]),
    ],
)
def test_an_option_that_had_an_effect_is_not(args):
    assert "no effect" not in said(*args)
