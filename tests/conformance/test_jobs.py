"""`--jobs` changes how long a run takes, and nothing that it says."""

import json
from pathlib import Path

import pytest

from tests.support.command import CARDS, GOOD, run
from tests.support.engines import REFERENCE, planted, written

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SOME = ["--run", "costa-rica.claim.*", "--run", "tropico.*.look-alikes", "--skip", "*.two-*"]
WRONG = planted("costa-rica.lead-passes-from-taker")
CRASHING = written("""
engine = Engine()
serve(lambda r: sys.exit("too many") if r.get("setup", {}).get("players") == 9 else engine(r))
""")
# The third game and all after it begin with a wrong score.
WEARING_OUT = written("""
engine, games = Engine(), []
def handle(request):
    reply = engine(request)
    games.extend([1] * (request["cmd"] == "new"))
    if len(games) >= 3 and "state" in reply:
        reply["state"]["scores"][0] += 1
    return reply
serve(handle)
""")


def with_jobs(count, command, *args):
    return run(command, "--jobs", str(count), "--report", "json", *args)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["test", *SOME, *WRONG], 1),
        (["test", *SOME, "--fail-fast", *WRONG], 1),
        (["test", "--run", "tropico.setup.*", *CRASHING], 2),
        (["test", "--run", "tropico.example.*", *WEARING_OUT], 1),
        (["test", "--record", GOOD, "--record", CARDS, *REFERENCE], 0),
        (["fuzz", "--games", "5", "--seed", "1", "--shrink-time", "0", *WRONG], 1),
    ],
    ids=["wrong", "fail fast", "crashing", "wearing out", "records", "fuzz"],
)
def test_the_report_is_the_same(args, status):
    one, several = (with_jobs(count, *args) for count in (1, 2))
    assert (several.returncode, json.loads(several.stdout)) == (status, json.loads(one.stdout))
    assert "given up" not in several.stderr


def test_the_cases_are_shared_out_and_the_wire_log_is_the_same():
    counting = written("""
engine = Engine()
def handle(request):
    if request["cmd"] == "new":
        open(f"{os.getpid()}.pid", "w").close()
    return engine(request)
serve(handle)
""")
    for count in (1, 3):
        with_jobs(count, "test", "--run", "*.example.*", "--wire-log", f"{count}.log", *counting)
    assert len(list(Path().glob("*.pid"))) == 1 + 3
    assert Path("1.log").read_text() == Path("3.log").read_text()


def test_an_engine_that_cannot_run_twice_at_once_is_tested_alone():
    done = with_jobs(2, "test", *SOME, *written("open('lock', 'x'); serve(Engine())"))
    assert done.returncode == 0
    assert "--jobs was given up" in done.stderr
    assert "another copy of the engine exited with status 1" in done.stderr
