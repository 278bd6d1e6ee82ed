"""An engine as a subprocess: launchers work, a broken engine gets one message, none is left."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rainforest.conformance import _process
from tests.conformance.support import needs_node, node, python
from tests.support import command
from tests.support.records import rainforest

ON_WINDOWS = sys.platform == "win32"

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

ONE_CASE = ["test", "--run", "tropico.setup.1-players-refused"]
PRELUDE = """
import os, sys, time
def say(text): print(text, flush=True)
def hello():
    input()
    say('{"protocol": 1, "games": {"tropico": []}}')
def refuse_all():
    hello()
    for _ in sys.stdin: say('{"ok": false}')
print("last words", file=sys.stderr, flush=True)
"""
BROKEN = {
    "crashes": ("sys.exit(3)", "exited with status 3"),
    "is killed": ("os.kill(os.getpid(), 9)", "status 9" if ON_WINDOWS else "killed by signal 9"),
    "never reads": ("time.sleep(60)", "did not reply within"),
    "never ends its line": ("os.write(1, b'{'); time.sleep(60)", "did not end its line"),
    "floods its output": ("while True: os.write(1, b'x' * 9999)", "longer than 1 MiB"),
    "floods its errors": ("os.write(2, b'last words\\n' * 99999); time.sleep(60)", "did not reply"),
    "prints debug text": (
        "hello(); input(); say('Deal'); input()",
        "belongs on standard error",
    ),
    "prints prettily": ("say('{'); time.sleep(60)", "one JSON object on one line"),
    "prints bytes": ("hello(); input(); os.write(1, b'\\xff\\n'); input()", "not UTF-8"),
    "closes its output": ("os.close(1); time.sleep(60)", "closed its standard output"),
    "has a wrong version": ("input(); say('{\"protocol\": 0}'); input()", "speaks 1, not 0"),
    "is too new": ("input(); say('{\"protocol\": 2}'); input()", "please upgrade"),
    "has no game": (
        'input(); say(\'{"protocol": 1, "games": {"chess": {}}}\'); input()',
        '"tropico"',
    ),
    "hangs in every game": ("hello(); time.sleep(60)", "did not reply within"),
    "crashes in every game": ("hello(); input(); 1 / 0", "ZeroDivisionError"),
    "replies with an error": ('hello(); input(); say(\'{"error": "oh no"}\'); input()', "oh no"),
    "omits a field": (
        'hello(); input(); say(\'{"ok": true, "state": {"over": false}}\'); input()',
        'the required field "legal" is missing',
    ),
    "misspells a field": (
        'hello(); input(); say(\'{"ok": true, "state": {"ovre": false}}\'); input()',
        'did you mean "over"',
    ),
    "says 1 for true": ("hello(); input(); say('{\"ok\": 1}'); input()", "expected true or false"),
}


def engine(code):
    return python(PRELUDE + code)


@pytest.mark.parametrize("name", BROKEN)
def test_one_message_with_the_engines_last_words(name):
    code, message = BROKEN[name]
    # On a busy machine, a short timeout can pass before the engine has so much as started.
    for timeout in (0.5, 4, 16) if "did not" in message else (60,):
        run = rainforest("test", "--run", "tropico.example.*", "--timeout", timeout, *engine(code))
        if message in run.text and "last words" in run.out:
            break
    assert (run.status, run.out.count("ERROR")) == (2, 1)
    assert message in run.text
    assert "| last words" in run.out
    assert len(run.out) < 3000


@pytest.mark.parametrize("name", ["test", "fuzz"])
def test_a_missing_engine(name):
    run = rainforest(name, "--", "no-such-engine --flag")
    assert run.status == 2
    assert 'could not be started: "no-such-engine --flag"' in run.text
    assert "give each word by itself" in run.text


def test_one_crash_does_not_lose_the_other_results():
    code = """hello()
for line in sys.stdin: say('{"ok": false}') if '"players": 1,' not in line else 1 / 0"""
    run = rainforest("test", "--report", "json", "--run", "tropico.*players-refused", *engine(code))
    assert [result["status"] for result in run.report["results"]] == ["error", "pass"]


REPEATS = {"each reply": "true", "each move": "count > 2", "one reply": "count === 20"}


@needs_node
@pytest.mark.parametrize("when", REPEATS.values(), ids=REPEATS)
def test_a_reply_that_is_repeated_late_is_not_blamed_on_a_rule(when):
    code = f"""const {{ writeSync }} = require("fs"); let count = 0;
    console.log = (line) => {{
      writeSync(1, line + "\\n");
      if (!(count++, {when})) return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      writeSync(1, line + "\\n");
    }};"""
    run = rainforest("test", "--run", "tropico.end.f*", *node(code))
    assert (run.status, run.out.count("ERROR"), run.out.count("FAIL")) == (2, 1, 0)
    assert "more than one line for one request" in run.text
    assert "In play" not in run.out


BANNERS = {
    "npm": "\n> engine@1.0.0 start\n> node adapter.js\n\n",
    "dotnet": "Using launch settings from launchSettings.json...\r\nBuilding...\r\n",
    "a compiler's warning": "Program.cs(3,1): warning CS8618: consider { get; init; }\n",
    "a logger": '{"level": "info", "msg": "starting"}\n',
    "a progress bar": "<=====----> 75% EXECUTING\r\x1b[0m",
    "a byte order mark": "\ufeff",
}


def after_printing(text, code="refuse_all()"):
    return engine(f"os.write(1, {text.encode()!r})\n{code}")


@pytest.mark.parametrize("banner", BANNERS.values(), ids=BANNERS)
def test_output_before_the_first_reply_is_skipped(banner):
    assert rainforest(*ONE_CASE, *after_printing(banner)).status == 0


def test_that_output_is_shown_if_the_start_fails():
    run = rainforest(*ONE_CASE, *after_printing("error CS1002: ; expected\n", "sys.exit(1)"))
    assert run.status == 2
    assert "Its output before any reply: | error CS1002: ; expected" in run.text


def test_that_output_has_a_limit():
    run = rainforest(*ONE_CASE, *engine("while True: print('building')"))
    assert (run.status, "more than 1,000 lines before any reply" in run.text) == (2, True)


def test_a_start_has_longer_than_a_reply_and_we_say_that_we_are_waiting(monkeypatch):
    monkeypatch.setattr(_process, "REPLY_SECONDS", 0.2)
    monkeypatch.setattr(_process, "_SECONDS_BEFORE_NOTICE", 0.1)
    notices = []
    slow = _process.Process(engine("time.sleep(0.5); refuse_all()")[1:], notify=notices.append)
    assert slow.hello()["protocol"] == 1
    slow.close()
    assert notices == ["Waiting up to 60 s for the engine to reply to hello."]


def test_the_pipes_for_windows_work_too(monkeypatch):
    monkeypatch.setattr(_process, "_Pipes", _process._ThreadedPipes)
    assert rainforest(*ONE_CASE, *engine("refuse_all()")).status == 0
    run = rainforest(*ONE_CASE, "--timeout", 0.3, *engine("time.sleep(60)"))
    assert "within 0.3 s (--timeout sets that) to hello; is it still being built" in run.text


def test_a_script_on_the_path_is_found(monkeypatch):
    """On Windows the script is a batch file, as npm is, and is named without its extension."""
    Path("engine.py").write_text(PRELUDE + "refuse_all()")
    if ON_WINDOWS:
        Path("shim.cmd").write_text(f'"{sys.executable}" engine.py %*\n')
    else:
        Path("shim").write_text(f'#!/bin/sh\n"{sys.executable}" engine.py "$@"\n')
        Path("shim").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)
    assert rainforest(*ONE_CASE, "--", "shim", "start").status == 0


def test_a_run_loads_neither_hypothesis_nor_the_worker_pool():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = command.run(*ONE_CASE, *engine("refuse_all()"), env=environment)
    assert (done.returncode, "conformance._suite" in done.stderr) == (0, True)
    assert ("hypothesis" in done.stderr, "pebble" in done.stderr) == (False, False)


# The daemon leaves the engine's session, and its parent ends at once.
STARTS_A_DAEMON = """
import subprocess
start = '''import subprocess, sys
apart = {"creationflags": 8} if sys.platform == "win32" else {"start_new_session": True}
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
print(subprocess.Popen(sleep, stdout=subprocess.DEVNULL, **apart).pid)'''
daemon = int(subprocess.check_output([sys.executable, "-S", "-c", start]))
with open(f"{os.getpid()}.part", "w") as file: print(os.getpid(), daemon, file=file)
os.rename(f"{os.getpid()}.part", f"{os.getpid()}.pids")
"""


def engines_started():
    return [path.read_text().split() for path in Path().glob("*.pids")]


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def processes_left():
    assert engines_started()
    return [pid for pids in engines_started() for pid in pids if is_running(pid)]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    "code",
    ["refuse_all()", "say('{oops protocol'); time.sleep(60)", "hello(); input(); sys.exit(1)"],
    ids=["passed", "stopped by us", "crashed"],
)
def test_nothing_is_left_running(code):
    rainforest(*ONE_CASE, *engine(STARTS_A_DAEMON + code))
    assert processes_left() == []


@pytest.mark.parametrize(
    ("name", "jobs"),
    [
        ("SIGKILL", 1),
        *(
            pytest.param(name, jobs, marks=pytest.mark.slow)
            for name, jobs in [
                ("SIGINT", 1),
                ("SIGTERM", 1),
                ("SIGINT", 2),
                ("SIGTERM", 2),
                ("SIGKILL", 2),
            ]
        ),
    ],
)
def test_an_ended_run_leaves_its_wire_log_and_no_process(name, jobs):
    if ON_WINDOWS and name != "SIGTERM":
        pytest.skip("Windows has only one way to end a process")
    ending, flags = signal.Signals[name], ["--jobs", "2"] if jobs > 1 else ["--wire-log", "log"]
    hanging = engine(STARTS_A_DAEMON + "hello(); time.sleep(600)")
    # A shell ignores the interrupt for what it runs in the background, and that is handed down.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    runner = subprocess.Popen(
        [*command.COMMAND, "test", "--timeout", "600", *flags, *hanging],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        **{} if ON_WINDOWS else listening,
    )
    wait_until(lambda: len(engines_started()) == (3 if jobs > 1 else 1))
    wait_until(lambda: jobs > 1 or '"cmd": "new"' in Path("log").read_text())
    runner.send_signal(ending)
    assert b"Traceback" not in runner.communicate(timeout=60)[1]
    if ON_WINDOWS or name == "SIGKILL":
        wait_until(lambda: not processes_left())
    else:
        assert (runner.returncode, processes_left()) == (128 + ending, [])
    assert jobs > 1 or '"cmd": "new"' in Path("log").read_text()
