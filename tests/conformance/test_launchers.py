"""Engines that are started by way of a package manager or a build tool."""

import os
import sys
from pathlib import Path

import pytest

from rainforest.conformance import _process
from tests.support import command
from tests.support.engines import written
from tests.support.records import rainforest

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

ONE_CASE = ["test", "--run", "tropico.example.check"]
BANNERS = {
    "npm": "\n> engine@1.0.0 start\n> node adapter.js\n\n",
    "dotnet": "Using launch settings from launchSettings.json...\r\nBuilding...\r\n",
    "a compiler's warning": "Program.cs(3,1): warning CS8618: consider { get; init; }\n",
    "a logger": '{"level": "info", "msg": "starting"}\n',
    "a progress bar": "<=====----> 75% EXECUTING\r\x1b[0m",
    "a byte order mark": "\ufeff",
}


def after_printing(text, code="serve(Engine())"):
    return written(f"os.write(1, {text.encode()!r})\n{code}")


@pytest.mark.parametrize("banner", BANNERS.values(), ids=BANNERS)
def test_output_before_the_first_reply_is_passed_over(banner):
    assert rainforest(*ONE_CASE, *after_printing(banner)).status == 0


def test_it_is_shown_if_the_start_fails():
    run = rainforest(*ONE_CASE, *after_printing("error CS1002: ; expected\n", "sys.exit(1)"))
    assert run.status == 2
    assert "Its output before any reply: | error CS1002: ; expected" in run.text


def test_there_is_a_limit_to_it():
    run = rainforest(*ONE_CASE, *written("while True: print('building')"))
    assert (run.status, "more than 1,000 lines before any reply" in run.text) == (2, True)


def test_a_start_has_longer_than_a_reply_and_we_say_that_we_are_waiting(monkeypatch):
    monkeypatch.setattr(_process, "REPLY_SECONDS", 0.2)
    monkeypatch.setattr(_process, "_QUIET_WAIT_SECONDS", 0.1)
    told = []
    launch = _process.Launch(written("time.sleep(0.5); serve(Engine())")[1:])
    with _process.Process(launch, tell=told.append) as engine:
        assert engine.hello()["protocol"] == 1
    assert told == ["Waiting up to 60 s for the engine to start and reply to hello."]


def test_a_timeout_that_is_set_holds_for_the_start_too():
    run = rainforest(*ONE_CASE, "--timeout", 0.3, *written("time.sleep(60)"))
    assert "within 0.3 s (--timeout sets that) to hello; is it still being built" in run.text


def test_a_script_on_the_path_is_found(monkeypatch):
    """On Windows it is a batch file, as npm is, and is named without its extension."""
    _, python, _, code = written("serve(Engine())")
    Path("engine.py").write_text(code)
    if sys.platform == "win32":
        Path("shim.cmd").write_text(f'"{python}" engine.py %*\n')
    else:
        Path("shim").write_text(f'#!/bin/sh\n"{python}" engine.py "$@"\n')
        Path("shim").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)
    assert rainforest(*ONE_CASE, "--", "shim", "start").status == 0


def test_a_run_does_not_wait_for_hypothesis_to_load():
    done = command.run(
        *ONE_CASE, *written("serve(Engine())"), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert (done.returncode, "conformance._suite" in done.stderr) == (0, True)
    assert "hypothesis" not in done.stderr
