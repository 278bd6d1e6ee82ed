"""An engine that does not keep to the protocol gets one clear message, and is not left running."""

import ctypes
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.command import COMMAND
from tests.support.records import rainforest

ON_WINDOWS = sys.platform == "win32"

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux" and not ON_WINDOWS, reason="looks at /proc"),
    pytest.mark.usefixtures("in_scratch_folder"),
]

PRELUDE = """
import os, subprocess, sys, time
def say(text): print(text, flush=True)
def hello():
    input()
    say('{"protocol": 1, "games": {"tropico": []}}')
print("last words", file=sys.stderr, flush=True)
"""
BROKEN = {
    "crashes": ("sys.exit(3)", "exited with status 3"),
    "is killed": ("os.kill(os.getpid(), 9)", "status 9" if ON_WINDOWS else "killed by signal 9"),
    "never reads": ("time.sleep(60)", "did not reply within"),
    "never ends its line": ("os.write(1, b'{'); time.sleep(60)", "did not end its line"),
    "floods its output": ("while True: os.write(1, b'x' * 9999)", "longer than 1 MiB"),
    "floods its errors": ("while True: os.write(2, b'last words\\n' * 999)", "did not reply"),
    "prints debug text": (
        "hello(); input(); say('Deal'); input()",
        "belongs on standard error",
    ),
    "prints prettily": ("say('{'); time.sleep(60)", "one JSON object on one line"),
    "prints bytes": ("hello(); input(); os.write(1, b'\\xff\\n'); input()", "not UTF-8"),
    "closes its output": ("os.close(1); time.sleep(60)", "closed its standard output"),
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
    return ["--", sys.executable, "-S", "-c", PRELUDE + code]


def is_running(pid):
    if ON_WINDOWS:
        kernel, synchronize = ctypes.windll.kernel32, 0x100000
        handle = kernel.OpenProcess(synchronize, False, int(pid))
        return bool(handle and kernel.WaitForSingleObject(handle, 0))
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("name", BROKEN)
def test_one_message_with_its_last_words(name):
    code, message = BROKEN[name]
    # On a busy machine, a short timeout can pass before the engine has so much as started.
    for timeout in (1, 4, 16) if "did not" in message else (60,):
        run = rainforest("test", "--timeout", timeout, *engine(code))
        if message in run.text and "last words" in run.out:
            break
    assert (run.status, run.out.count("ERROR")) == (2, 1)
    assert message in run.text
    assert "| last words" in run.out
    assert len(run.out) < 3000


@pytest.mark.parametrize("command", ["test", "fuzz"])
def test_a_missing_engine(command):
    run = rainforest(command, "--", "no-such-engine --flag")
    assert run.status == 2
    assert 'could not be started: "no-such-engine --flag"' in run.text
    assert "give each word by itself" in run.text


def test_one_crash_does_not_lose_the_other_results():
    code = """
import json
from rainforest.conformance._server import Server
server = Server()
for line in __import__("sys").stdin:
    assert '"players": 9' not in line
    print(json.dumps(server(json.loads(line))), flush=True)
"""
    run = rainforest(
        "test", "--report", "json", "--run", "tropico.setup.*", "--", sys.executable, "-c", code
    )
    statuses = [result["status"] for result in run.report["results"]]
    assert (run.status, statuses.count("error"), set(statuses)) == (2, 1, {"pass", "error"})
    assert statuses[-1] == "pass"


STARTS_A_DETACHED_CHILD = """
apart = {"creationflags": 8} if sys.platform == "win32" else {"start_new_session": True}
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"], **apart)
with open(f"{os.getpid()}.part", "w") as file: print(os.getpid(), child.pid, file=file)
os.rename(f"{os.getpid()}.part", f"{os.getpid()}.pids")
"""


def engines_started():
    return [path.read_text().split() for path in Path().glob("*.pids")]


def assert_none_is_left():
    assert engines_started()
    wait_until(lambda: not any(is_running(pid) for pids in engines_started() for pid in pids))


@pytest.mark.parametrize(
    "code",
    ["say('{oops protocol'); time.sleep(60)", "hello(); input(); sys.exit(1)"],
    ids=["stopped by us", "crashed"],
)
def test_nothing_is_left_running(code):
    run = rainforest("test", "--run", "*.example.check", *engine(STARTS_A_DETACHED_CHILD + code))
    assert run.status == 2
    assert_none_is_left()


@pytest.mark.parametrize(("jobs", "engines"), [(1, 1), (2, 3)])
@pytest.mark.parametrize(
    "ending", [signal.SIGTERM] if ON_WINDOWS else [signal.SIGINT, signal.SIGTERM]
)
def test_nothing_is_left_running_when_the_run_is_ended(ending, jobs, engines):
    hanging = engine(STARTS_A_DETACHED_CHILD + "hello(); time.sleep(600)")
    # A shell ignores the interrupt for what it runs in the background, and that is handed down.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    runner = subprocess.Popen(
        [*COMMAND, "test", "--timeout", "600", "--jobs", str(jobs), *hanging],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        **{} if ON_WINDOWS else listening,
    )
    wait_until(lambda: len(engines_started()) == engines)
    runner.send_signal(ending)
    assert b"Traceback" not in runner.communicate(timeout=30)[1]
    assert runner.returncode == (1 if ON_WINDOWS else 128 + ending)
    assert_none_is_left()
