"""`--jobs` changes how long a run takes, and nothing that it says."""

import json
from pathlib import Path

import pytest

from tests.conformance.support import CLAIMS, needs_node, node
from tests.support.command import CARDS, GOOD, run

pytestmark = [needs_node, pytest.mark.usefixtures("in_scratch_folder")]

WRONG = node(script="with-a-bug.js")
CRASHING = node("""
const { Tropico } = load("tropico.js"), { allows } = Tropico;
Tropico.allows = (setup) => (setup.players === 9 ? process.exit(3) : allows(setup));
""")
# The second game and all after it have a wrong score.
WEARING_OUT = node("""
const { Tropico } = load("tropico.js"), { state } = Tropico.prototype, games = new Set();
Tropico.prototype.state = function () {
  return { ...state.call(this), ...(games.add(this).size > 1 && { scores: [9] }) };
};
""")


def with_jobs(count, command, *args):
    return run(command, "--jobs", str(count), "--report", "json", *args)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["test", *CLAIMS, "--skip", "*.two-*", *WRONG], 1),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                (["test", *CLAIMS, "--run", "tropico.views.random", "--fail-fast", *WRONG], 1),
                (["test", "--run", "tropico.setup.*", *CRASHING], 2),
                (["test", "--run", "tropico.example.*", *WEARING_OUT], 1),
                (["test", "--record", GOOD, "--record", CARDS, *node()], 0),
                (["fuzz", "--games", "5", "--seed", "1", "--shrink-time", "0", *WRONG], 1),
            ]
        ),
    ],
    ids=["wrong", "fail fast", "crashing", "wearing out", "records", "fuzz"],
)
def test_the_report_is_the_same(args, status):
    one, several = (with_jobs(count, *args) for count in (1, 2))
    assert (several.returncode, json.loads(several.stdout)) == (status, json.loads(one.stdout))
    assert "given up" not in several.stderr


@pytest.mark.slow
def test_an_engine_that_cannot_run_twice_at_once_is_tested_alone():
    done = with_jobs(2, "test", *CLAIMS, *node("require('fs').openSync('lock', 'wx');"))
    assert done.returncode == 0
    assert "--jobs was given up" in done.stderr
    assert "another copy of the engine exited with status 1" in done.stderr


@pytest.mark.slow
def test_a_wire_log_is_written_by_one_copy():
    done = with_jobs(2, "test", *CLAIMS, "--wire-log", "log", *node())
    assert (done.returncode, "--jobs had no effect" in done.stderr) == (0, True)
    assert Path("log").read_text().count("\n# ") == len(json.loads(done.stdout)["results"])
