"""From failures to findings, and from a long game to a short one."""

import json
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from rainforest._games import RULINGS
from rainforest.conformance import _diagnose, _suite, check_engine
from tests.conformance.support import LEAD, results_on, rewriting, run_on, text_of
from tests.mistakes.engine import Engine
from tests.support.records import rainforest

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

BREAKS = {"score_cap": "rulebook"}  # The cap is the published rule, and no ruling of ours.
OTHER_READINGS = [
    (n, r) for n, ruling in RULINGS.items() for r in ruling.readings if r != ruling.default
]
LONG_GAME = ["--run", "costa-rica.crossings.1", "--shrink-time", 600]


@pytest.mark.parametrize(("name", "reading"), OTHER_READINGS)
def test_another_reading_conforms_if_declared_and_is_named_if_not(name, reading):
    cases = ["--run", f"*.ruling.{name}.*"]
    declaring = partial(Engine, plays={name: reading}, declares={name: [reading]})
    assert {result["status"] for result in results_on(declaring, *cases)} == {"pass", "skip"}
    silent = partial(Engine, plays={name: reading}, declares={})
    (failed,) = [result for result in results_on(silent, *cases) if result["status"] == "fail"]
    assert failed["breaks"] == BREAKS.get(name, "ruling")
    assert f'"rulings": {{"{name}": ["{reading}"]}}' in failed["hints"][0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "reading"), OTHER_READINGS)
def test_another_reading_is_named_from_the_required_fields_alone(name, reading):
    silent = Engine(plays={name: reading}, declares={}, required_only=True)
    # Most ruling vectors stop before a difference reaches those fields; whole games do not.
    first_failure = text_of(silent, f"*.ruling.{name}.*", "*.bots.*").split("FAIL")[1]
    assert f'"rulings": {{"{name}": ["{reading}"]}}' in first_failure


@pytest.mark.parametrize("required_only", [False, True])
@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_the_state_from_before_the_action_is_not_blamed_on_a_rule(game, required_only):
    engine = Engine(required_only=required_only)

    def lagging(request):
        if request["cmd"] != "act":
            return engine(request)
        before = engine.game.state(required_only)
        return engine(request) | {"state": before}

    text = text_of(lagging, f"{game}.example.*")
    assert (text.count("ERROR"), text.count("FAIL")) == (1, 0)
    assert "the state from before the action" in text


def test_a_crash_still_says_which_rule_was_in_play():
    text = text_of(Engine("tropico.empty-pile-crashes"), "tropico.empty-pile.*")
    assert "In play tropico.end.empty-pile" in text


def wearing_out():
    """Return an engine whose second game and all later ones have a wrong score."""
    engine, games = Engine(), []

    def handle(request):
        reply = engine(request)
        games.extend([1] * (request["cmd"] == "new"))
        if games[1:] and "state" in reply:
            reply["state"]["scores"][0] += 1
        return reply

    return handle


def test_a_failure_that_needs_an_earlier_game_comes_with_a_rerun_that_has_one():
    _, failed, *_ = results_on(wearing_out, "--run", "tropico.example.*")
    assert "an earlier game left something behind" in failed["message"]
    flags = failed["rerun"].split()[2:-2]
    assert [result["status"] for result in results_on(wearing_out, *flags)] == ["pass", "fail"]


def test_wrong_running_scores_without_the_animals_are_reported():
    def change(reply, _):
        if state := reply.get("state"):
            del state["animals"]
            state["scores"] = [2 * score for score in state["scores"]]
        return reply

    report = check_engine(rewriting(change)(), run=["costa-rica.claim.*", "costa-rica.score.herd*"])
    assert {case.status for case in report.cases} - {"skip", "pass"} == {"fail"}
    assert "bug in rainforest" not in str(report)


@pytest.mark.parametrize(("module", "name"), [(_diagnose, "weigh"), (_suite, "shrink")])
def test_a_failure_that_cannot_be_explained_is_still_reported_and_saved(module, name):
    with mock.patch.object(module, name, side_effect=KeyError("animals")):
        run = run_on(partial(Engine, LEAD), "test", *LONG_GAME)
    assert (run.status, run.out.count("FAIL")) == (1, 1)
    assert "a bug in rainforest (KeyError" in run.text
    assert len(list(Path("rainforest-failures").iterdir())) == 1


def late_score_bug(reply, _):
    if max(reply.get("state", {}).get("scores", [0])) > 6:
        reply["state"]["scores"][0] += 1
    return reply


def test_a_long_failure_is_shrunk_and_saved():
    late = rewriting(late_score_bug)
    (result,) = results_on(late, *LONG_GAME)
    saved = Path(result["saved"])
    assert saved == Path("rainforest-failures", "costa-rica.crossings.1.json")
    steps = len(json.loads(saved.read_text())["steps"])
    assert steps <= result["step"]
    shown = f"shrunk from {result['step'] + 1} actions to {steps}), step {steps - 1}"
    assert shown in run_on(late, "test", *LONG_GAME).out
    assert rainforest("replay", saved).status == 0
    assert run_on(late, "test", "--record", saved).status == 1
    assert list(saved.parent.iterdir()) == [saved]


def test_a_shrunk_game_shows_the_fault_that_is_named():
    def two_bugs(reply, request):
        """The second bug needs two players, whom the shrinker tries first."""
        state = reply.get("state", {})
        if len(state.get("scores", ())) == 2 and request["cmd"] == "act":
            state["discarded"] += 1
        return late_score_bug(reply, request)

    flags = ["--run", "costa-rica.illegal-actions.4-players", "--shrink-time", 600]
    run = run_on(rewriting(two_bugs), "test", *flags)
    assert ("shrunk" in run.text, "Found scores" in run.text) == (True, True)
    assert "Found discarded" not in run.text
    (saved,) = Path("rainforest-failures").iterdir()
    assert run_on(rewriting(late_score_bug), "test", "--record", saved).status == 1


def test_a_setup_that_should_have_been_refused_is_saved_as_one():
    lax = rewriting(lambda reply, _: reply | {"ok": True})
    found = results_on(lax, "--run", "tropico.*-players-refused", "--out", "kept")
    (saved,) = Path("kept").iterdir()
    assert str(saved) in [each.get("saved") for each in found]
    assert json.loads(saved.read_text())["refused"] is True
    assert run_on(lax, "test", "--record", saved).status == 1


@pytest.mark.parametrize(("mistake", "longest"), [(LEAD, 4), ("tropico.all-wrong-discards", 3)])
def test_fuzz_shrinks_and_saves_a_disagreement(mistake, longest):
    flags = ["--game", mistake.partition(".")[0], "--seed", 5, "--shrink-time", 600, "--fail-fast"]
    run = run_on(partial(Engine, mistake), "fuzz", *flags)
    (saved,) = Path("rainforest-failures").iterdir()
    assert f"rainforest test --record {saved} -- my-engine" in run.text
    assert len(json.loads(saved.read_text())["steps"]) <= longest
    assert run_on(partial(Engine, mistake), "test", "--record", saved).status == 1
    assert run_on(Engine, "test", "--record", saved).status == 0
