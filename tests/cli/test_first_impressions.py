"""What a newcomer sees first: the demo, a traceback, and the end of a report."""

import json
import pickle
import re
import shlex
import shutil
import subprocess
import sys
import traceback

import pytest

from rainforest import BadInput, IllegalAction, IllegalSetup, RuleError, costa_rica, tropico
from tests.support.records import EXAMPLES, ROOT, rainforest

COMMAND = [sys.executable, "-m", "rainforest"]
ENGINE = ["--", *COMMAND, "engine"]
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def demo(folder, mkdocs_status, warning="mkdocs warns"):
    """Run `make demo` with the real command, and a talkative mock for the slow site build."""
    scripts = {
        "rainforest": f'exec {shlex.join(COMMAND)} "$@"',
        "mkdocs": f"echo mkdocs talks; echo {warning} >&2; exit {mkdocs_status}",
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    make = ["make", "--no-print-directory", "--old-file=.venv/has-site", f"BIN={folder}", "demo"]
    return subprocess.run(make, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.slow
@needs_make
def test_the_demo_shows_both_games_a_broken_rule_and_the_site_in_60_lines(tmp_path):
    done = demo(tmp_path, mkdocs_status=0)
    shown = done.stdout + done.stderr
    assert done.returncode == 0
    assert len(shown.splitlines()) <= 60
    assert shown.count(" takes ") >= 2
    assert shown.count("The answers are turned over") >= 2
    assert re.search(r"FAIL .*\n.*\n  Clause +costa-rica.threats.discard .*\n  Rule ", shown)
    assert str(ROOT / "site/index.html") in shown
    assert "mkdocs" not in shown


@pytest.mark.slow
@needs_make
def test_the_demo_tells_why_the_site_could_not_be_built(tmp_path):
    done = demo(tmp_path, mkdocs_status=1)
    assert done.returncode != 0
    assert "mkdocs talks\nmkdocs warns" in done.stderr
    assert "index.html" not in done.stdout


@pytest.mark.slow
@needs_make
def test_the_demo_passes_on_that_the_playground_will_not_run(tmp_path):
    notice = "The playground will not run: npm is not installed."
    done = demo(tmp_path, mkdocs_status=0, warning=notice)
    assert done.returncode == 0
    assert f"{notice}\nOpen " in done.stdout


def read_an_unknown_animal():
    record = costa_rica.new_game(2, seed=1).to_record()
    record["setup"]["tiles"][0]["animals"] = ["yeti"]
    costa_rica.from_record(record)


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("IllegalAction", lambda: costa_rica.new_game(2).apply(costa_rica.Pass(0))),
        ("IllegalSetup", lambda: tropico.new_game(1)),
        ("BadInput", lambda: tropico.from_record({})),
        ("BadInput", read_an_unknown_animal),
    ],
)
def test_a_traceback_gives_the_public_name(name, mistake):
    with pytest.raises((RuleError, BadInput)) as caught:
        mistake()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert traceback.format_exception_only(copy) == [f"rainforest.{name}: {caught.value}\n"]


@pytest.mark.parametrize("kind", [BadInput, IllegalAction, IllegalSetup, RuleError])
def test_the_repr_of_an_errors_class_gives_the_public_name(kind):
    assert repr(kind) == f"<class 'rainforest.{kind.__name__}'>"


def printed(*arguments):
    return rainforest(*arguments).out


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", EXAMPLES / "records/tropico.json"],
        pytest.param(["test", "--run", "tropico.example.check", *ENGINE], marks=pytest.mark.slow),
        pytest.param(
            ["fuzz", "--games", "1", "--seed", "1", "--game", "tropico", *ENGINE],
            marks=pytest.mark.slow,
        ),
    ],
    ids=["check", "test", "fuzz"],
)
def test_a_report_counts_the_clauses_never_reached_and_lists_them_on_request(arguments):
    command, *rest = arguments
    summary = json.loads(printed(command, "--report", "json", *rest))["summary"]
    missed = [id.partition(".")[2] for id in summary["games"]["tropico"]["clauses_not_reached"]]
    brief, full = printed(command, *rest), printed(command, "--never-reached", *rest)
    assert f"Never reached  {len(missed)} clauses (see --never-reached)" in brief
    assert [id for id in missed if id in brief] == []
    assert [id for id in missed if id in full] == missed


def test_records_that_are_unreadable_alike_are_each_given_their_place(tmp_path):
    (tmp_path / "logs.jsonl").write_text('{"format": "other"}\n' * 2)
    words = " ".join(printed("check", tmp_path / "logs.jsonl").split())
    assert f"Also in {tmp_path / 'logs.jsonl'}#2 (line 2, format)" in words
