"""The commands that need no engine."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from rainforest._checking import check
from rainforest._io.safe_output import new_file
from rainforest.conformance import _export
from rainforest_spec.clause import CLAUSES
from tests.records.test_judging import dead_end
from tests.support.records import (
    DATA,
    EXAMPLES,
    checked,
    costa_rica_record,
    example,
    flip,
    rainforest,
)

GOOD, WRONG = (EXAMPLES / "records" / name for name in ("costa-rica.json", "wrong.json"))
NASTY = "=<b>[red]&\x1b[2J\n\ud800\u202e"


def command(*args, **options):
    return subprocess.run(
        [sys.executable, "-m", "rainforest", *args], capture_output=True, **options
    )


@pytest.mark.parametrize("report", ["text", "json", "junit"])
@pytest.mark.parametrize(
    ("files", "status"), [([GOOD], 0), ([GOOD, WRONG], 1), ([WRONG, "gone"], 2)]
)
def test_the_exit_status_is_the_same_in_every_format(report, files, status):
    assert rainforest("check", "--report", report, *files).status == status


def test_junit_has_the_counts_and_each_outcome():
    suite = ElementTree.fromstring(
        rainforest("check", "--report", "junit", GOOD, WRONG, "gone").out
    )[0]
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[1][0].get("type") == "costa-rica.threats.discard"


def test_repeated_failures_are_shown_once_by_the_shortest():
    long = costa_rica_record(
        [
            flip(0, 4, 0) | {"refused": False},
            {"action": {"player": 0, "type": "take"}},
            flip(0, 3, 0),
        ]
    )
    lines = [json.dumps(record) for record in [long] * 30 + [costa_rica_record([flip(1, 4, 0)])]]
    run = rainforest("check", input="\n".join(lines))
    assert run.out.count("FAIL") == 1
    assert run.out.startswith("FAIL (standard input)#31 (line 31), step 0: Breaks the rulebook")
    assert "and 21 more" in run.text


def test_more_cores_give_the_same_report(tmp_path, monkeypatch):
    path = tmp_path / "many.jsonl"
    path.write_bytes(b"".join(file.read_bytes() + b"oops\n" for file in sorted(DATA.iterdir())))
    monkeypatch.setattr(check, "_BATCH_RECORDS", 5)
    one, two = (rainforest("check", "--report", "json", "--jobs", n, path) for n in "12")
    assert (two.status, two.out) == (2, one.out)
    assert len(one.report["results"]) > 25


@pytest.mark.parametrize(
    "args", [["check"], ["check", "--report", "junit"], ["replay", "--pictures"]]
)
def test_a_name_stays_text(args):
    record = costa_rica_record([flip(NASTY, 4, 0), flip(NASTY, 0, 0)]) | {
        "id": NASTY,
        "title": NASTY,
    }
    record["setup"]["players"] = [NASTY, "other"]
    out = rainforest(*args, "-", input=json.dumps(record)).out
    if "junit" in args:
        out = "".join(ElementTree.fromstring(out).itertext())
    assert r"=<b>[red]&\x1b[2J\n\ud800\u202e flips" in out
    assert all(line.isprintable() for line in out.split("\n"))


def test_replay_shows_the_game_with_its_clauses():
    run = rainforest("replay", WRONG)
    assert run.status == 1
    assert "second threat, so player 1 has to take. costa-rica.threats.second" in run.text
    assert "step 21: Breaks the rulebook" in run.text
    assert (
        "(inferred)"
        in rainforest("replay", DATA / "loose.jsonl", "--record", 1).out
        + rainforest("replay", DATA / "loose.jsonl", "--record", 2).out
    )
    assert "has only 1 record" in rainforest("replay", GOOD, "--record", 2).out


@pytest.mark.parametrize(
    ("args", "status", "text"),
    [
        (["costa-rica.threats.discard"], 0, "both threat tiles leave the game"),
        (["threats.discard", "--code"], 0, "def threat_tiles"),
        (["as_many"], 0, "equal (default)"),
        (["mosquito"], 0, "costa-rica.threats.single (stated)"),
        (["two mosquitoes"], 0, "costa-rica.threats.second (stated)"),
        (["Who goes first?"], 0, "costa-rica.setup.first-leader (stated)"),
        (["xyzzy"], 2, "no clause is called or mentions"),
        (["costa-rica.threat.discard"], 2, 'did you mean "costa-rica.threats.discard"'),
    ],
)
def test_explain(args, status, text):
    run = rainforest("explain", *args)
    assert (run.status, text in run.text) == (status, True)


@pytest.mark.parametrize(
    "args", [["costa-rica", "--two-colors"], ["tropico", "--ruling", "as_many=at_least"]]
)
def test_simulated_games_repeat_and_conform(args):
    first, again, other = (
        rainforest("simulate", *args, "--games", 5, "--seed", n, "--out", "-").out
        for n in (1, 1, 2)
    )
    assert first == again != other
    assert checked(*map(json.loads, first.splitlines()))["summary"]["pass"] == 5


def test_simulate_counts_clauses():
    assert "7 costa-rica.setup.start" in rainforest("simulate", "costa-rica", "--games", 7).text


@pytest.mark.parametrize(
    "args",
    [
        ["simulate", "tropico", "--games", 1, "--out"],
        ["components", "export", "tropico"],
        ["replay", GOOD, "--html"],
        ["test", "--run", "tropico.example.check", "no-such-engine", "--wire-log"],
    ],
)
def test_a_file_is_replaced_only_when_asked(tmp_path, args):
    path = tmp_path / "mine"
    path.write_text("precious")
    run = rainforest(*args, path)
    assert (run.status, "--force" in run.out, path.read_text()) == (2, True, "precious")
    rainforest(*args, path, "--force")
    assert path.read_text() != "precious"
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_write_leaves_what_was_there(tmp_path):
    path = tmp_path / "mine"
    path.write_text("precious")

    def write_half():
        with new_file(path, force=True) as stream:
            stream.write("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")


def test_exported_vectors_conform_and_are_not_overwritten(tmp_path, monkeypatch):
    few = [vector for vector in _export.all_vectors() if ".example." in vector.id]
    monkeypatch.setattr(_export, "all_vectors", lambda: few)
    monkeypatch.setattr(_export, "all_cases", lambda *_: [])
    assert rainforest("vectors", tmp_path / "out", "--ruling", "score_cap=none").status == 0
    record = json.loads((tmp_path / "out" / "costa-rica.example.claim.json").read_text())
    assert record["setup"]["rulings"]["score_cap"] == "none"
    assert f"{len(few)} passed, 0 failed" in rainforest("check", tmp_path / "out").out
    assert "--force" in rainforest("vectors", tmp_path / "out").out


def test_bad_input_is_one_line_and_no_traceback():
    run = command("simulate", "costa-rica", "--players", "9", text=True)
    assert run.returncode == 2
    assert run.stderr.startswith(
        "rainforest: Two to five can play, not 9. (costa-rica.setup.players"
    )
    assert run.stderr.count("\n") == 1
    assert rainforest("--version").out.startswith("rainforest 0.")


def test_a_report_gives_the_rule_of_the_reading_in_force():
    ruling = next(
        clause.ruling for clause in CLAUSES.values() if clause.id.endswith("dead-end.taker")
    )
    record = dead_end(rulings={"dead_end": "discard"})
    record["steps"][-1]["expect"] = {"scores": [28, 0]}
    assert checked(record)["results"][0]["rule"] == ruling.readings["discard"]
    assert ruling.readings["discard"] in rainforest("check", input=json.dumps(record)).text


def test_explain_lists_the_clauses_of_a_game_that_is_named_by_its_title():
    assert rainforest("explain", "Costa Rica").out == rainforest("explain", "costa-rica.").out


def test_the_rerun_command_works_for_a_file_that_looks_like_an_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-w.json").write_text(json.dumps(example("wrong")))
    (result,) = rainforest("check", "--report", "json", "--", "-w.json").report["results"]
    assert rainforest(*result["rerun"].split()[1:]).status == 1
