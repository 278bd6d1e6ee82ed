"""`rainforest test` and `fuzz` on engines that keep to the protocol, rightly or wrongly."""

import json
import shlex
import sys
from functools import partial

import pytest
from rainforest.conformance._fuzz import Plan, run_fuzz
from rainforest.conformance._hello import greet

from rainforest import BadInput
from rainforest._games import GAMES, RULINGS, SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest.conformance import check_engine
from rainforest.conformance._cases import all_cases
from rainforest.conformance._known_failures import matches
from rainforest.conformance._server import Server
from rainforest.conformance._suite import run_suite
from rainforest.conformance._transport import InProcess
from tests.mistakes.engine import Engine
from tests.support.engines import REFERENCE
from tests.support.records import ROOT, example, rainforest

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

BREAKS = {"score_cap": "rulebook"}  # the cap is the published rule, and no ruling of ours
OTHER_READINGS = [
    (n, r) for n, ruling in RULINGS.items() for r in ruling.readings if r != ruling.default
]

WRONG = ["--", sys.executable, "-m", "tests.mistakes.engine", "costa-rica.lead-passes-from-taker"]


@pytest.fixture(autouse=True)
def _can_import_the_wrong_engine(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


class Planted(InProcess):
    """An engine in this process that can be started afresh, as a subprocess can."""

    can_restart = True

    def __init__(self, make_engine):
        super().__init__(make_engine())
        self.make_engine = make_engine

    def stop(self):
        self.handler = self.make_engine()
        return super().stop()


def results(make_engine, *globs):
    cases = [case for case in all_cases(SUITE_PLUGINS) if matches(case.id, globs)]
    return run_suite(Planted(make_engine), cases, Summary("test", "case"))


def test_the_reference_passes_behind_the_protocol(tmp_path):
    wire = tmp_path / "wire"
    run = rainforest(
        "test", "--run", "*.example.*", "--run", "tropico.views.*", "--wire-log", wire, *REFERENCE
    )
    assert run.status == 0
    assert wire.read_text().startswith('> {"cmd": "hello", "protocol": 1}\n< {"protocol": 1')


def test_the_reference_explains_a_bad_request():
    lines = [
        '{"cmd": "act"}',
        "nonsense",
        "",
        '{"cmd": "nwe"}',
        "x" * 2**21,
        '{"cmd": "hello", "more": 1}',
    ]
    replies = [
        json.loads(line) for line in rainforest("engine", input="\n".join(lines)).out.splitlines()
    ]
    causes = ["there is no game", "not valid JSON", 'did you mean "new"', "1 MiB"]
    assert [cause in reply["error"] for cause, reply in zip(causes, replies, strict=False)] == [
        True
    ] * 4
    assert replies[4]["protocol"] == 1


def test_a_pass_says_what_was_not_checked():
    report = check_engine(
        Engine(required_only=True, views=False, declares={}),
        run=["tropico.ruling.*", "tropico.views.*"],
    )
    text = " ".join(str(report).split())
    assert report.ok
    assert "fields never reported: pile, draw, answered" in text
    assert "does not declare views" in text
    assert "as_many=at_least, which the engine does not declare" in text


def test_a_python_engine_that_raises_is_an_error():
    report = check_engine(lambda request: Server()(request) if request["cmd"] == "hello" else 1 / 0)
    assert not report
    assert str(report).count("ERROR") == 1
    assert "ZeroDivisionError" in str(report)
    with pytest.raises(BadInput, match="no case matches"):
        check_engine(Engine(), run="threats")


@pytest.mark.parametrize(("name", "reading"), OTHER_READINGS)
def test_another_reading_conforms_if_declared_and_is_named_if_not(name, reading):
    declaring = partial(Engine, plays={name: reading}, declares={name: [reading]})
    hello, cases = greet(Planted(declaring)), all_cases(SUITE_PLUGINS)
    assert sum(
        bool(hello.games[case.plugin.rules.name].lacks(case.requires)) for case in cases
    ) < 0.15 * len(cases)
    assert {result.status for result in results(declaring, f"*.ruling.{name}.*")} == {
        "pass",
        "skip",
    }

    silent = partial(Engine, plays={name: reading}, declares={})
    (failed,) = [result for result in results(silent, f"*.ruling.{name}.*") if result.failure]
    assert failed.failure.breaks == BREAKS.get(name, "ruling")
    assert f'"rulings": {{"{name}": ["{reading}"]}}' in failed.hints[0]


@pytest.mark.parametrize(("name", "reading"), OTHER_READINGS)
def test_another_reading_is_named_from_the_required_fields_alone(name, reading):
    (game,) = [game for game, plugin in GAMES.items() if name in plugin.rules.rulings]
    silent = partial(Engine, plays={name: reading}, declares={}, required_only=True)
    # Most ruling vectors stop before a difference reaches those fields; whole games do not.
    found = results(silent, f"*.ruling.{name}.*", f"{game}.bots.*")
    first = min((result for result in found if result.failure), key=lambda result: result.rank)
    assert first.failure.breaks == BREAKS.get(name, "ruling")
    assert f'"rulings": {{"{name}": ["{reading}"]}}' in first.hints[0]


def test_a_failure_comes_with_the_command_that_reruns_it():
    run = rainforest("test", "--run", "costa-rica.claim.*", *WRONG)
    assert (run.status, run.out.count("FAIL")) == (1, 1)
    assert "Clause costa-rica.lead.next" in run.text
    (rerun,) = [line.split(maxsplit=1)[1] for line in run.out.splitlines() if "Rerun" in line]
    assert "1 case: 0 passed, 1 failed" in rainforest(*shlex.split(rerun)[1:]).out


def test_fail_fast_and_skip():
    flags = ["--report", "json", "--run", "costa-rica.claim.*"]
    statuses = [
        r["status"] for r in rainforest("test", *flags, "--fail-fast", *WRONG).report["results"]
    ]
    assert (statuses[-1], statuses.count("fail")) == ("fail", 1)
    run = rainforest("test", *flags, "--skip", "*", *WRONG)
    assert (run.status, run.report["summary"]["pass"]) == (2, 0)


def test_known_failures_cannot_rot(tmp_path):
    flags = ["--report", "json", "--run", "costa-rica.claim.*"]
    found = rainforest("test", *flags, *WRONG).report["results"]
    failing, passing = ([r["id"] for r in found if r["status"] == s] for s in ("fail", "pass"))
    known = tmp_path / "known.txt"

    def run(entries):
        known.write_text("# why\n\n" + "".join(f"{entry}  # later\n" for entry in entries))
        return rainforest("test", *flags, "--known-failures", known, *WRONG)

    assert run(failing).status == 0
    assert run(failing[1:]).status == 1
    mended = run([*failing, passing[0]])
    assert (mended.status, "take it off the list" in mended.out) == (1, True)
    assert "known.txt, line 3: no case matches" in run(["costa-rica.gone"]).out


def test_views_that_change_by_themselves_are_an_error_and_not_a_leak():
    def make():
        engine, asked = Engine(), []
        return lambda r: (
            asked.append(r)
            or (engine(r) | {"view": len(asked)} if r["cmd"] == "view" else engine(r))
        )

    (result,) = results(make, "tropico.views.rival")
    assert (result.status, "deterministic" in result.message) == ("error", True)


def test_fuzz_passes_the_reference_and_repeats():
    first, again = (
        rainforest("fuzz", "--games", 6, "--seed", 3, "--report", "json", *REFERENCE) for _ in "12"
    )
    assert (first.status, first.out, first.report["summary"]["pass"]) == (0, again.out, 6)
    assert first.report["summary"]["games"]["tropico"]["clauses_reached"]["tropico.turn.start"] == 3


@pytest.mark.parametrize(
    ("mistake", "longest"),
    [("costa-rica.lead-passes-from-taker", 4), ("tropico.all-wrong-discards", 3)],
)
def test_fuzz_shrinks_and_saves_a_disagreement(tmp_path, mistake, longest):
    plan = Plan(
        [SUITE_PLUGINS[mistake.partition(".")[0]]], 30, 5, {}, tmp_path, 600, fail_fast=True
    )
    run_fuzz(Planted(partial(Engine, mistake)), plan, Summary("fuzz", "game"))
    (saved,) = tmp_path.iterdir()
    assert len(json.loads(saved.read_text())["steps"]) <= longest
    assert rainforest("replay", saved).status == 0
    assert rainforest("test", "--record", saved, *WRONG[:-1], mistake).status == 1
    assert rainforest("test", "--record", saved, *WRONG[:-1]).status == 0


def test_a_second_answer_is_never_sent(tmp_path):
    record, wire = example("tropico"), tmp_path / "wire"
    record["steps"][1:] = [record["steps"][0] | {"refused": True}]
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert (
        rainforest(
            "test", "--record", tmp_path / "game.json", "--wire-log", wire, *REFERENCE
        ).status
        == 0
    )
    assert wire.read_text().count('"cmd": "act"') == 1
