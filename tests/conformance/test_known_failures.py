"""A list of known failures excuses just those failures, and survives being written again."""

import json
from functools import partial
from pathlib import Path

import pytest

from tests.conformance.support import CLAIMS, LEAD, results_on, rewriting, run_on
from tests.mistakes.engine import Engine
from tests.support.records import example

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

WRONG = partial(Engine, LEAD)
READ, WRITE = ["--known-failures", "known"], ["--write-known-failures", "known", "--force"]
KNOWN = Path("known")


def listed():
    return [line.split()[0] for line in KNOWN.read_text().splitlines() if line[0] != "#"]


def with_state(change, mistake=LEAD):
    return rewriting(lambda r, _: r | {"state": change(r["state"])} if "state" in r else r, mistake)


def test_a_written_list_excuses_just_what_fails():
    failing = [
        each["id"] for each in results_on(WRONG, *CLAIMS, *WRITE) if each["status"] == "fail"
    ]
    assert listed() == failing != []
    assert KNOWN.read_text().endswith("  # costa-rica.lead.next\n")
    assert run_on(WRONG, "test", *CLAIMS, *READ, "--out", "unused", "--fail-fast").status == 0
    assert not Path("unused").exists()
    assert "--force" in run_on(WRONG, "test", *WRITE[:2]).out
    broken = run_on(lambda: lambda _: 1 / 0, "test", *WRITE)
    assert ("known was not written" in broken.out, listed()) == (True, failing)


def add_to_scores(state):
    return state | {"scores": [score + 1 for score in state["scores"]]}


def move_the_lead_on(state):
    """Changes only the wrong value, at the step at which the old bug shows."""
    return state | {"leader": 4} if state["leader"] == 2 and not state["revealed"] else state


@pytest.mark.parametrize("change", [add_to_scores, move_the_lead_on])
def test_a_different_failure_is_new(change):
    case = ["--run", "costa-rica.claim.explorer-of-seat-1-leaves"]
    run_on(WRONG, "test", *case, *WRITE)
    run = run_on(with_state(change), "test", *case, *READ)
    assert (run.status, "now fails in a different way" in run.text) == (1, True)


def test_the_same_failure_in_another_order_is_not_new():
    run_on(WRONG, "test", *CLAIMS, *WRITE)
    reordered = with_state(lambda state: state | {"legal": state["legal"][::-1]})
    assert run_on(reordered, "test", *CLAIMS, *READ).status == 0


def test_a_list_of_the_first_release_is_read_and_cannot_go_stale():
    found = results_on(WRONG, *CLAIMS)
    failing, passing = ([r["id"] for r in found if r["status"] == s] for s in ("fail", "pass"))

    def run(ids):
        KNOWN.write_text("# why\n\n" + "".join(f"{id}  # costa-rica.lead.next\n" for id in ids))
        return run_on(WRONG, "test", *CLAIMS, *READ)

    assert run(failing).status == 0
    assert run(failing[1:]).status == 1
    mended = run([*failing, passing[0]])
    assert (mended.status, "take it off the list" in mended.out) == (1, True)
    assert "known, line 3: no case matches" in run(["costa-rica.gone"]).out


def test_a_stored_fingerprint_keeps_its_meaning():
    id = "costa-rica.claim.explorer-of-seat-1-leaves"
    KNOWN.write_text(f"{id} => step 2, leader legal, 132c7be5  # costa-rica.lead.next\n")
    assert run_on(WRONG, "test", "--run", id, "--run", "*.example.check", *READ).status == 0


def test_a_pattern_is_stale_only_when_none_of_its_cases_fails():
    KNOWN.write_text("costa-rica.claim.*\n")
    found = results_on(WRONG, *CLAIMS, *READ)
    assert {each["status"] for each in found} == {"pass", "skip"}
    (stale,) = [each for each in results_on(Engine, *CLAIMS, *READ) if each["status"] != "pass"]
    assert stale["status"] == "fail"
    assert 'Every case of "costa-rica.claim.*" passes now' in stale["message"]
    passing = next(each["id"] for each in found if each["status"] == "pass")
    assert run_on(WRONG, "test", "--run", passing, *READ).status == 0
    assert run_on(Engine, "test", *CLAIMS, "--skip", passing, *READ).status == 0


@pytest.mark.parametrize(
    "partial_run",
    [
        [*CLAIMS, "--fail-fast"],
        ["--run", "*.example.check"],
        [*CLAIMS, "--skip", "*-leaves"],
        ["--record", "game.json"],
    ],
    ids=["fail fast", "other cases", "skip", "record"],
)
def test_a_partial_run_keeps_the_lines_that_it_did_not_try(partial_run):
    Path("game.json").write_text(json.dumps(example("tropico")))
    run_on(WRONG, "test", *CLAIMS, *WRITE)
    text = KNOWN.read_text().replace("# costa-rica.lead.next", "# see bug 12", 1)
    KNOWN.write_text(text := f"{text}# later\ntropico.end.*\n")
    assert "Wrote" in run_on(WRONG, "test", *partial_run, *WRITE).out
    assert KNOWN.read_text() == text


def test_a_case_that_now_passes_leaves_the_list():
    run_on(WRONG, "test", *CLAIMS, *WRITE)
    first, *rest = listed()
    run_on(Engine, "test", "--run", first, *WRITE)
    assert listed() == rest


@pytest.mark.parametrize(
    "name", ["game #2.json", "#1.json", " a [b]*.json", "a => step 1.json", "é\t#\n.json"]
)
def test_any_record_that_is_written_to_a_list_is_read_back(name):
    Path(name).write_text(json.dumps(example("tropico")))
    wrong = with_state(add_to_scores, mistake=None)
    assert run_on(wrong, "test", "--record", name, *WRITE).status == 1
    (result,) = results_on(wrong, "--record", name, *READ)
    assert result["message"].startswith("A known failure")
    assert run_on(Engine, "test", "--run", "*.example.check", *READ).status == 0
