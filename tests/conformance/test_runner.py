"""`rainforest test`, `fuzz` and `engine`: choosing cases, and what the report says of a run."""

import json
import pickle
import shlex
import time
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rainforest import BadInput, tropico
from rainforest._games import GAMES
from rainforest.conformance import check_engine, fuzz_engine, reference_engine
from rainforest.conformance._cases import all_cases, random_cases
from rainforest.conformance._export import exported
from tests.conformance.support import CLAIMS, LEAD, results_on, rewriting, run_on, text_of
from tests.mistakes.engine import Engine
from tests.support.command import GOOD
from tests.support.records import checked, example, rainforest

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

WRONG = partial(Engine, LEAD)


def test_the_reference_passes_behind_the_protocol():
    run = run_on(reference_engine, "test", "--run", "*.example.*", "--run", "tropico.views.random")
    assert (run.status, "does not declare" in run.text) == (0, False)


def test_the_reference_sends_a_view_as_to_json_writes_it():
    engine, game = reference_engine(), tropico.new_game(2, seed=1)
    engine({"cmd": "new", "game": "tropico", "setup": game.to_record()["setup"]})
    same_deal = tropico.from_record(
        {k: v for k, v in game.to_record().items() if k != "components"}
    )
    assert engine({"cmd": "view", "player": 1})["view"] == tropico.to_json(same_deal.view(1))


def test_the_reference_explains_a_bad_request():
    causes = {
        '{"cmd": "act"}': "there is no game",
        "nonsense": "not valid JSON",
        '{"cmd": "nwe"}': 'did you mean "new"',
        "x" * 2**21: "1 MiB",
    }
    lines = "\n".join([*causes, "", '{"cmd": "hello", "more": 1}'])
    *errors, hello = map(json.loads, rainforest("engine", input=lines).out.splitlines())
    assert all(
        cause in reply["error"] for cause, reply in zip(causes.values(), errors, strict=True)
    )
    assert hello["protocol"] == 1


def test_a_pass_says_what_was_not_checked():
    engine = Engine(required_only=True, views=False, declares={})
    text = text_of(engine, "tropico.ruling.*", "tropico.views.*")
    for gap in (
        "0 failed",
        "fields never reported: pile, draw, answered",
        "scores during play",
        "does not declare views",
        "as_many=at_least, which the engine does not declare",
        "other cases were not chosen",
        "how the engine shuffles",
    ):
        assert gap in text


def test_a_fuzz_says_what_was_not_checked():
    bare = rewriting(
        lambda reply, _: reply | {"games": {"tropico": {}}} if "games" in reply else reply
    )
    text = " ".join(str(fuzz_engine(bare(), games=1, seed=1)).split())
    for gap in ("have this game", "declare views", "declare any_deck", "declare memory"):
        assert gap in text


def test_a_python_engine_that_raises_is_an_error():
    report = check_engine(rewriting(lambda reply, _: reply if "games" in reply else 1 / 0)())
    assert not report
    assert str(report).count("ERROR") == 1
    assert "ZeroDivisionError" in str(report)
    with pytest.raises(BadInput, match="no case matches"):
        check_engine(Engine(), run="threats")


def test_a_failure_comes_with_the_command_that_reruns_it():
    run = run_on(WRONG, "test", *CLAIMS)
    assert (run.status, run.out.count("FAIL")) == (1, 1)
    assert "Clause costa-rica.lead.next" in run.text
    (rerun,) = [line.split(maxsplit=1)[1] for line in run.out.splitlines() if "Rerun" in line]
    assert "1 case: 0 passed, 1 failed" in run_on(WRONG, *shlex.split(rerun)[1:-2]).out


def test_fail_fast_and_skip():
    statuses = [result["status"] for result in results_on(WRONG, *CLAIMS, "--fail-fast")]
    assert (statuses[-1], statuses.count("fail")) == ("fail", 1)
    assert run_on(WRONG, "test", *CLAIMS, "--skip", "*").status == 2


def test_the_list_is_what_would_run():
    flags = ["--game", "tropico", "--run", "*.example.*", "--skip", "*.check"]
    ran = [each["id"] for each in results_on(Engine, *flags) if each["status"] == "pass"]
    assert len(ran) > 1
    assert rainforest("test", "--list", *flags).out.split() == ran
    missing = rainforest("test")
    assert (missing.status, "give it after --" in missing.out) == (2, True)


def test_a_leak_in_the_last_game_is_found_before_most_cases_have_run():
    engine = Engine()

    def leaking(request):
        reply = engine(request)
        if "view" in reply and hasattr(engine.game, "draw"):
            reply["view"]["next"] = [*map(engine.game.face, engine.game.draw)]
        return reply

    results = results_on(lambda: leaking, "--fail-fast")
    assert results[-1]["clauses"][0] == "tropico.view.draw-pile"
    assert len(results) < len(all_cases()) / 10


def test_fuzz_passes_the_reference_and_repeats():
    flags = ["fuzz", "--games", 2, "--seed", 3, "--report", "json"]
    first, again = (run_on(reference_engine, *flags) for _ in "12")
    assert (first.status, first.out, first.report["summary"]["pass"]) == (0, again.out, 2)


@pytest.mark.slow
def test_a_case_of_every_generated_kind_can_be_replayed():
    for id in {case.topic: case.id for case in reversed(all_cases()) if not case.clauses}.values():
        assert (id, rainforest("replay", id).status) == (id, 0)


def test_a_case_is_replayed_under_the_readings_that_are_asked_for():
    id = "tropico.example.check"
    assert "as_many=at_least" in rainforest("replay", id, "--ruling", "as_many=at_least").out
    assert f'did you mean "{id}"' in rainforest("replay", "tropico.example.chekc").out
    Path(id).write_bytes(GOOD.read_bytes())
    assert rainforest("replay", id).out.startswith("Costa Rica")


def test_the_wire_log_marks_each_case_and_a_passing_run_starts_the_engine_once():
    flags = ["--run", "*.example.*", "--run", "tropico.restart.refused", "--wire-log", "log"]
    ids = [each["id"] for each in results_on(Engine, *flags)]
    lines = Path("log").read_text().splitlines()
    marks = [at for at, line in enumerate(lines) if line.startswith("#")]
    assert sorted(lines[at] for at in marks) == sorted(f"# {id}" for id in ids)
    assert all(lines[at + 1].startswith('> {"cmd": "new"') for at in marks)
    assert [line for line in lines if '"hello"' in line] == ['> {"cmd": "hello", "protocol": 1}']


def test_sending_ahead_changes_no_request_and_no_verdict():
    def requests_to(make_engine, cases):
        waiting, ahead = [], []
        report = check_engine(
            rewriting(lambda r, q: waiting.append(q) or r, make_engine)(), run=cases
        )
        results = results_on(
            rewriting(lambda r, q: ahead.append(q) or r, make_engine), "--run", cases
        )
        assert [(c.status, c.step) for c in report.cases] == [
            (each["status"], each.get("step")) for each in results
        ]
        return waiting, ahead

    waiting, ahead = requests_to(None, "tropico.illegal-actions.3-players")
    assert waiting == ahead
    waiting, ahead = requests_to(LEAD, "costa-rica.lead.*")
    assert len(ahead) > len(waiting)


def test_a_crash_after_a_wrong_state_does_not_hide_it():
    record = example("tropico")

    def change(reply, request):
        assert request.get("action") != record["steps"][1]["action"]
        if request["cmd"] == "act":
            reply["state"]["answered"] = [0, 1]
        return reply

    Path("game.json").write_text(json.dumps(record))
    (result,) = results_on(rewriting(change), "--record", "game.json")
    assert (result["status"], result["step"]) == ("fail", 0)


def junit(make_engine, *args):
    return ElementTree.fromstring(run_on(make_engine, "test", "--report", "junit", *args).out)[0]


def test_junit_has_times_and_topics():
    slow = rewriting(lambda reply, _: time.sleep(0.01) or reply)
    suite = junit(slow, "--run", "*.example.check", "--run", "*.both-discarded")
    assert [case.get("classname") for case in suite] == ["costa-rica.threats", "tropico.example"]
    times = [float(case.get("time")) for case in suite]
    assert min(times) >= 0.01
    assert float(suite.get("time")) >= sum(times)


def test_junit_has_an_error_when_nothing_was_checked():
    suite = junit(Engine, "--run", "*.example.check", "--skip", "*")
    assert (suite.get("tests"), suite.get("errors")) == ("2", "1")
    assert [error.get("message") for error in suite.iter("error")] == ["Nothing was checked."]


def follows(engine, record):
    """Play a record as a team's own loop over the files would, with only the required fields."""
    engine({"cmd": "new", "game": record["game"], "setup": record["setup"]})
    for step in record["steps"]:
        reply = engine({"cmd": "act", "action": step["action"]})
        is_as_many = len(reply["state"]["legal"]) == len(step["expect"]["legal"])
        if reply["ok"] == step.get("refused", False) or not is_as_many:
            return False
    return True


def test_an_exported_game_conforms_and_catches_a_refused_answer_that_is_half_applied():
    engine, record = Engine(), exported({})["tropico.illegal-actions.3-players"]()

    def half_applying(request):
        """A player whose answer is not on the card is counted as having answered."""
        reply = engine(request)
        if request["cmd"] == "act" and not reply["ok"]:
            own = [a for a in reply["state"]["legal"] if a["player"] == request["action"]["player"]]
            if own:
                reply["state"] = engine({"cmd": "act", "action": own[0]})["state"]
        return reply

    assert checked(record)["summary"]["pass"] == 1
    assert follows(engine, record)
    assert not follows(half_applying, record)


def test_every_case_can_be_sent_to_a_worker_process():
    cases = [*all_cases(), *random_cases(list(GAMES.values()), 2, 0, {})]
    copies = pickle.loads(pickle.dumps(cases))
    assert [(each.id, each.plugin) for each in copies] == [(each.id, each.plugin) for each in cases]
