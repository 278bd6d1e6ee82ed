"""Status 1 says that a rule was broken, so nothing else may end with it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rainforest._io.workers import WorkerLost, in_parallel
from tests.support.command import CARDS, COMMAND, GOOD, PATIENCE, WRONG, run
from tests.support.records import rainforest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use /proc and /dev/full")


def test_a_broken_rule_is_status_1():
    assert run("check", WRONG).returncode == 1


@pytest.mark.parametrize(
    ("args", "shell", "status", "said"),
    [
        (["check", GOOD], '"$@" <&-', 0, "1 passed"),
        (["check", GOOD], '"$@" 2>&-', 0, "1 passed"),
        (["check", GOOD], '"$@" >&-', 2, "standard output is closed"),
        (["check"], '"$@" <&-', 2, "no record"),
        (["check", WRONG], '"$@" >/dev/full', 2, "No space left"),
        (["replay", "gone"], '"$@" 2>/dev/full', 2, ""),
        (["check", "--no-such-flag"], '"$@" 2>/dev/full', 2, ""),
        (["check", "-", "-"], f'"$@" <{GOOD}', 2, "named twice"),
        (["replay"], "", 2, "Missing argument"),
    ],
)
@pytest.mark.slow
def test_streams_that_are_closed_full_or_used_up(args, shell, status, said):
    done = run(*args, shell=shell)
    assert (done.returncode, said in done.stdout + done.stderr) == (status, True)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "args",
    [
        ["simulate", "tropico", "--out", "-"],
        ["simulate", "tropico", "--out", "/dev/stdout", "--force"],
        ["check", WRONG],
        ["--help"],
    ],
)
@pytest.mark.slow
def test_a_reader_that_has_left_is_status_2_and_no_complaint(args):
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = run(*args, stdout=write_end)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (2, "")


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("name", ["loop", "loop/inside", "x" * 300, "gone/file"], ids=len)
@pytest.mark.parametrize(
    "args", [["replay", GOOD, "--html"], ["components", "export", "tropico"]], ids=len
)
def test_an_output_path_that_leads_nowhere(tmp_path, args, name, force):
    (tmp_path / "loop").symlink_to("loop")
    done = rainforest(*args, tmp_path / name, *force)
    assert (done.status, "cannot be written" in done.out) == (2, True)


def test_a_record_number_of_any_size():
    assert "has only 1 record" in rainforest("replay", GOOD, "--record", "9" * 20).out


@pytest.mark.slow
def test_a_record_that_does_not_fit_in_memory_does_not_stop_the_others(tmp_path):
    path = tmp_path / "games.jsonl"
    small = json.dumps(json.loads(CARDS.read_text()))
    path.write_text('{"steps": [' + "{}," * (5 << 20) + "{}]}\n" + small)
    done = run("check", path, shell='ulimit -v 262144; "$@"')
    assert (done.returncode, done.stderr) == (2, "")
    assert "not enough memory" in done.stdout
    assert "1 passed" in done.stdout


def with_fault_on_import(folder, module, fault):
    """Run a check in which a statement is run just as a module is imported."""
    (folder / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "def heard(event, args):\n"
        f"    if event == 'import' and args[0] == {module!r}:\n"
        f"        {fault}\n"
        "sys.addaudithook(heard)\n"
    )
    page = folder / "page.html"
    return run("replay", GOOD, "--html", page, env=os.environ | {"PYTHONPATH": str(folder)})


MOMENTS = ["attrs", "typer", "rainforest._replay_page"]  # The last comes while the command runs.


@pytest.mark.parametrize("module", MOMENTS)
@pytest.mark.slow
def test_ctrl_c_at_any_moment_is_silent(tmp_path, module):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    try:
        done = with_fault_on_import(tmp_path, module, "signal.raise_signal(signal.SIGINT)")
    finally:
        signal.signal(signal.SIGINT, before)
    assert done.returncode in (130, -signal.SIGINT)
    assert done.stderr == ""


@pytest.mark.parametrize("module", [MOMENTS[0], MOMENTS[-1]])
@pytest.mark.parametrize(
    ("fault", "said"), [("1 / 0", "internal error"), ("raise MemoryError", "out of memory")]
)
@pytest.mark.slow
def test_a_crash_at_any_moment_is_one_line_and_status_2(tmp_path, module, fault, said):
    done = with_fault_on_import(tmp_path, module, fault)
    assert (done.returncode, done.stderr.count("\n"), said in done.stderr) == (2, 1, True)


@pytest.mark.slow
def test_a_program_that_imports_us_keeps_its_own_endings():
    code = "import rainforest, sys; assert sys.excepthook is sys.__excepthook__"
    subprocess.run([sys.executable, "-c", code, "rainforest"], check=True)


@pytest.mark.slow
def test_a_killed_worker_is_reported_in_a_whole_report():
    line = json.dumps(json.loads(CARDS.read_text())) + "\n"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "check", "--jobs", "2", "--report", "json"]
    with subprocess.Popen(command, text=True, **pipes) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while not children.read_text():
            process.stdin.write(line)
        for child in children.read_text().split():
            os.kill(int(child), signal.SIGKILL)
        out, err = process.communicate(line * 600, timeout=PATIENCE)
    assert (process.returncode, err) == (2, "")
    assert "a worker process was killed" in json.loads(out)["results"][-1]["message"]


def square_unless_unlucky(number):
    if number == 13:
        os.kill(os.getpid(), signal.SIGTERM)
    return number * number


def test_work_before_a_lost_worker_is_kept_in_order():
    done = []
    with pytest.raises(WorkerLost, match="signal 15"):
        done.extend(in_parallel(square_unless_unlucky, range(100), jobs=3))
    assert done == [number**2 for number in range(13)]


def test_a_workers_exception_is_raised_in_the_parent():
    with pytest.raises(ValueError, match="seven"):
        list(in_parallel(int, ["6", "seven"], jobs=2))
