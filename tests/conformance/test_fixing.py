"""The loop of fixing: listing cases, opening a failure, known failures, and what CI is shown."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rainforest._games import GAMES
from rainforest.conformance import check_engine
from rainforest.conformance._export import exported
from rainforest.conformance._suite import whole_suite
from tests.mistakes.engine import Engine
from tests.support.command import GOOD
from tests.support.engines import REFERENCE, planted, written
from tests.support.records import checked, rainforest

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

CLAIMS = ["--run", "costa-rica.claim.*"]
WRONG = planted("costa-rica.lead-passes-from-taker")


def results(*args):
    return rainforest("test", "--report", "json", *args).report["results"]


def test_the_list_is_what_would_run():
    flags = ["--game", "tropico", "--run", "*.example.*", "--skip", "*.check"]
    ran = [each["id"] for each in results(*flags, *REFERENCE) if each["status"] == "pass"]
    assert len(ran) > 1
    assert rainforest("test", "--list", *flags).out.split() == ran
    missing = rainforest("test")
    assert (missing.status, "give it after --" in missing.out) == (2, True)


def test_a_case_of_every_topic_can_be_replayed():
    for id in {case.topic: case.id for case in whole_suite()}.values():
        run = rainforest("replay", id)
        assert (id, run.status, run.out.splitlines()[-1]) == (id, 0, "The record conforms.")


def test_a_case_is_replayed_under_the_readings_that_are_asked_for():
    id = "tropico.example.check"
    assert "as_many=at_least" in rainforest("replay", id, "--ruling", "as_many=at_least").out
    assert f'did you mean "{id}"' in rainforest("replay", "tropico.example.chekc").out
    Path(id).write_bytes(GOOD.read_bytes())
    assert rainforest("replay", id).out.startswith("Costa Rica")


def test_a_long_failure_is_shrunk_and_saved():
    case = next(case for case in whole_suite() if case.topic == "costa-rica.bots")
    late = written("""
engine = Engine()
def handle(request):
    reply = engine(request)
    if max(reply.get("state", {}).get("scores", [0])) > 6:
        reply["state"]["scores"][0] += 1
    return reply
serve(handle)
""")
    flags = ["--run", case.id, "--shrink-time", 600]
    (result,) = results(*flags, *late)
    saved = Path(result["saved"])
    assert saved == Path("rainforest-failures", f"{case.id}.json")
    steps = len(json.loads(saved.read_text())["steps"])
    assert steps <= result["step"]
    told = f"shrunk from {result['step'] + 1} actions to {steps}), step {steps - 1}"
    assert told in rainforest("test", *flags, *late).out
    assert rainforest("replay", saved).status == 0
    assert rainforest("test", "--record", saved, *late).status == 1
    assert list(saved.parent.iterdir()) == [saved]


def test_a_setup_that_should_have_been_refused_is_saved_as_one():
    lax = written("""
engine = Engine()
serve(lambda request: engine(request) | {"ok": True})
""")
    found = results("--run", "tropico.*-players-refused", "--out", "kept", *lax)
    (saved,) = Path("kept").iterdir()
    assert str(saved) in [each.get("saved") for each in found]
    assert json.loads(saved.read_text())["refused"] is True
    assert rainforest("test", "--record", saved, *lax).status == 1


def test_a_written_list_excuses_just_what_fails():
    failing = [each["id"] for each in results(*CLAIMS, *WRONG) if each["status"] == "fail"]
    assert rainforest("test", *CLAIMS, "--write-known-failures", "known", *WRONG).status == 1
    listed = Path("known").read_text()
    assert listed.splitlines()[1:] == [f"{id}  # costa-rica.lead.next" for id in failing]
    excusing = ["--known-failures", "known", "--out", "unused"]
    assert rainforest("test", *CLAIMS, *excusing, *WRONG).status == 0
    assert not Path("unused").exists()
    assert "--force" in rainforest("test", "--write-known-failures", "known", *WRONG).out
    broken = rainforest("test", "--write-known-failures", "known", "--force", *written("1 / 0"))
    assert ("known was not written" in broken.out, Path("known").read_text()) == (True, listed)


def test_a_pattern_is_stale_only_when_none_of_its_cases_fails():
    Path("known").write_text("costa-rica.claim.*\n")
    known = ["--known-failures", "known"]
    found = results(*CLAIMS, *known, *WRONG)
    assert {each["status"] for each in found} == {"pass", "skip"}
    (stale,) = [each for each in results(*CLAIMS, *known, *REFERENCE) if each["status"] != "pass"]
    assert stale["status"] == "fail"
    assert 'Every case of "costa-rica.claim.*" passes now' in stale["message"]
    passing = next(each["id"] for each in found if each["status"] == "pass")
    assert rainforest("test", "--run", passing, *known, *WRONG).status == 0


def test_the_wire_log_marks_each_case():
    ids = [each["id"] for each in results("--run", "*.example.*", "--wire-log", "log", *REFERENCE)]
    lines = Path("log").read_text().splitlines()
    marks = [at for at, line in enumerate(lines) if line.startswith("#")]
    assert [lines[at] for at in marks] == [f"# {id}" for id in ids]
    assert all(lines[at + 1].startswith('> {"cmd": "new"') for at in marks)


def test_a_run_that_passes_starts_the_engine_once():
    assert len(results("--run", "tropico.restart.*", "--wire-log", "log", *REFERENCE)) == 3
    assert Path("log").read_text().count('> {"cmd": "hello"') == 1


def junit(*args):
    return ElementTree.fromstring(rainforest(args[0], "--report", "junit", *args[1:]).out)[0]


def test_junit_has_times_and_topics():
    slow = written("engine = Engine(); serve(lambda request: time.sleep(0.01) or engine(request))")
    suite = junit("test", "--run", "*.example.check", "--run", "*.both-discarded", *slow)
    assert [case.get("classname") for case in suite] == ["costa-rica.threats", "tropico.example"]
    times = [float(case.get("time")) for case in suite]
    assert min(times) >= 0.01
    assert float(suite.get("time")) >= sum(times)


def test_junit_has_an_error_when_nothing_was_checked():
    suite = junit("test", "--run", "*.example.check", "--skip", "*", *REFERENCE)
    assert (suite.get("tests"), suite.get("errors")) == ("2", "1")
    assert [error.get("message") for error in suite.iter("error")] == ["Nothing was checked."]


def test_the_footer_asks_only_for_fields_that_are_not_given():
    engine = Engine("costa-rica.lead-passes-from-taker")

    def without_groups(request):
        reply = engine(request)
        reply.get("state", {}).pop("groups", None)
        return reply

    text = " ".join(str(check_engine(without_groups, run=["costa-rica.lead.*"])).split())
    assert "until the engine also reports groups." in text


@pytest.fixture(scope="module")
def illegal_games():
    return [make() for id, make in exported({}).items() if ".illegal-actions." in id]


def test_the_exported_illegal_games_conform_and_refuse_something(illegal_games):
    assert {record["game"] for record in illegal_games} == set(GAMES)
    assert all(any(step.get("refused") for step in record["steps"]) for record in illegal_games)
    assert checked(*illegal_games)["summary"]["pass"] == len(illegal_games)


def follows(engine, record):
    """As a team's own loop over the files would have it, with only the required fields."""
    engine({"cmd": "new", "game": record["game"], "setup": record["setup"]})
    for step in record["steps"]:
        reply = engine({"cmd": "act", "action": step["action"]})
        is_as_many = len(reply["state"]["legal"]) == len(step["expect"]["legal"])
        if reply["ok"] == step.get("refused", False) or not is_as_many:
            return False
    return True


def test_the_exported_games_catch_a_refused_answer_that_is_half_applied(illegal_games):
    engine = Engine()

    def half_applying(request):
        """A player whose answer is not on the card is counted as having answered."""
        reply = engine(request)
        if request["cmd"] == "act" and not reply["ok"]:
            own = [a for a in reply["state"]["legal"] if a["player"] == request["action"]["player"]]
            if own:
                reply["state"] = engine({"cmd": "act", "action": own[0]})["state"]
        return reply

    games = [record for record in illegal_games if record["game"] == "tropico"]
    assert all(follows(engine, record) for record in games)
    assert not all(follows(half_applying, record) for record in games)
