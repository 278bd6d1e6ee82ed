"""From outside, the public face has whole types, and each can be imported from a public module."""

import inspect
import json
import re
import runpy
import shutil
import subprocess
import sys
import typing
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis.stateful import RuleBasedStateMachine

import rainforest
from rainforest import conformance, costa_rica, strategies, tropico

PROGRAM = Path(__file__).with_name("program.py")
WRONG = "board.apply(tropico.Answer(0, 'yes'))\n"
PUBLIC = [rainforest, costa_rica, tropico, strategies, conformance]


@pytest.fixture
def outside(tmp_path):
    """A folder with the program and a wrong last line, which shows that the checker has looked."""
    text = PROGRAM.read_text("utf-8") + WRONG
    (tmp_path / "program.py").write_text(text, "utf-8")
    return tmp_path, text.count("\n")


def test_the_program_runs():
    assert runpy.run_path(str(PROGRAM))["report"].ok


def test_mypy_strict_finds_only_the_wrong_line(outside):
    folder, wrong = outside
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "program.py"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    assert re.findall(r"^(.*?): error", said, re.MULTILINE) == [f"program.py:{wrong}"], said


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_pyright_strict_finds_only_the_wrong_line(outside):
    folder, wrong = outside
    (folder / "pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}))
    # The package holds the checker itself. Its own command would also look for a newer one.
    checker = Path(find_spec("pyright").origin).with_name("dist") / "index.js"
    command = ["node", checker, "--outputjson", "--pythonpath", sys.executable, "program.py"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    lines = {each["range"]["start"]["line"] + 1 for each in json.loads(said)["generalDiagnostics"]}
    assert lines == {wrong}, said


def _classes_in(hint):
    if isinstance(hint, list):
        return [kind for each in hint for kind in _classes_in(each)]
    origin = typing.get_origin(hint) or hint
    inner = _classes_in(list(typing.get_args(hint)))
    return [origin, *inner] if inspect.isclass(origin) else inner


def _hints(value):
    """The annotations of a function, or of a class's public fields, methods and properties."""
    if inspect.isclass(value):
        for name, hint in typing.get_type_hints(value).items():
            if not name.startswith("_"):
                yield hint
        for name, member in inspect.getmembers(value):
            if not name.startswith("_"):
                yield from _hints(getattr(member, "fget", member))
    elif inspect.isfunction(value):
        lazy = {"RuleBasedStateMachine": RuleBasedStateMachine}
        yield from typing.get_type_hints(value, localns=lazy).values()


def test_every_type_in_a_public_signature_is_public():
    values = [getattr(module, name) for module in PUBLIC for name in module.__all__]
    used = set(_classes_in([hint for value in values for hint in _hints(value)]))
    ours = {kind for kind in used if kind.__module__.startswith("rainforest")}
    assert {costa_rica.Group, tropico.Face, rainforest.Event} <= ours
    assert [kind for kind in ours if kind not in values] == []
