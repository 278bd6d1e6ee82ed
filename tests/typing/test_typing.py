"""The wheel's public names are fully typed, and every type in a signature is itself public."""

import inspect
import json
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import typing
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from hypothesis.stateful import RuleBasedStateMachine

import rainforest
from rainforest import conformance, costa_rica, strategies, tropico
from tests.engine.games import RULINGS, both_games
from tests.support.records import EXAMPLES, ROOT

PROGRAM = Path(__file__).with_name("program.py")
WRONG = [
    "board.apply(tropico.Answer(0, 'yes'))",
    "costa_rica.new_game(2, rulings={'dead_ned': 'discard'})",
    "costa_rica.new_game(2, rulings={'dead_end': 'discrad'})",
    "tropico.new_game(2, rulings={'as_many': 'top'})",
    "print(table.rulings['as_mnay'])",
    "costa_rica.score({}, score_cap='eight')",
    "costa_rica.stand_in(72)",
    "tropico.resample(view, 0)",
]
PUBLIC = [rainforest, costa_rica, tropico, strategies, conformance]


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    """Return a folder of users' programs, a Python that has the wheel, and the wrong lines."""
    folder, env = tmp_path_factory.mktemp("programs"), tmp_path_factory.mktemp("env")
    venv.create(env)
    paths = sysconfig.get_paths(vars={"base": env, "platbase": env})
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(env), versions=["standard"])
    shutil.unpack_archive(wheel, paths["purelib"], "zip")
    # This gives the libraries that are installed here, but not the link to the checkout.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))

    shutil.copytree(EXAMPLES / "python", folder, dirs_exist_ok=True)
    lines = PROGRAM.read_text("utf-8").splitlines()
    (folder / "program.py").write_text("\n".join([*lines, *WRONG, ""]), "utf-8")
    wrong = {("program.py", len(lines) + number) for number in range(1, len(WRONG) + 1)}
    return folder, shutil.which("python", path=paths["scripts"]), wrong


def test_the_program_runs():
    assert runpy.run_path(str(PROGRAM))["report"].ok


@pytest.mark.slow
def test_mypy_strict_finds_only_the_wrong_lines_against_the_wheel(outside):
    folder, python, wrong = outside
    flags = ["--strict", "--config-file=", "--python-executable", python]
    command = [sys.executable, "-m", "mypy", *flags, "."]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    found = re.findall(r"^(.*?):(\d+): error", said, re.MULTILINE)
    assert {(file, int(line)) for file, line in found} == wrong, said


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_pyright_strict_finds_only_the_wrong_lines_against_the_wheel(outside):
    folder, python, wrong = outside
    (folder / "pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}))
    # The package holds the checker itself. Its own command would also look for a newer one.
    checker = Path(find_spec("pyright").origin).with_name("dist") / "index.js"
    command = ["node", checker, "--outputjson", "--pythonpath", python, "program.py"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    found = json.loads(said)["generalDiagnostics"]
    assert {("program.py", each["range"]["start"]["line"] + 1) for each in found} == wrong, said


@both_games
def test_the_types_of_the_rulings_are_as_the_spec_declares_them(module):
    declared = {name: tuple(ruling.readings) for name, ruling in RULINGS[module].items()}
    for kind in (module.Rulings, module.AllRulings):
        typed = {name: typing.get_args(hint) for name, hint in typing.get_type_hints(kind).items()}
        assert typed == declared, f"update {kind.__name__} in {kind.__module__}"


def test_score_has_the_readings_and_the_default_of_its_ruling():
    ruling, parameter = (
        RULINGS[costa_rica]["score_cap"],
        inspect.signature(costa_rica.score).parameters["score_cap"],
    )
    assert typing.get_args(parameter.annotation) == tuple(ruling.readings)
    assert parameter.default == ruling.default


def test_every_public_function_is_a_plain_one_with_a_docstring():
    """An editor shows the signature of a wrapper, such as that of `cache`, and not the real one."""
    for name, value in [
        (name, getattr(module, name)) for module in PUBLIC for name in module.__all__
    ]:
        if inspect.isroutine(value) or hasattr(value, "__wrapped__"):
            assert (inspect.isfunction(value), hasattr(value, "__wrapped__")) == (True, False), name
            assert value.__doc__, name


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
        # `state_machine` imports its class lazily, and users need only the base class's members.
        lazy = dict.fromkeys(["RuleBasedStateMachine", "EngineMachine"], RuleBasedStateMachine)
        yield from typing.get_type_hints(value, localns=lazy).values()


def test_every_type_in_a_public_signature_is_public():
    values = [getattr(module, name) for module in PUBLIC for name in module.__all__]
    used = set(_classes_in([hint for value in values for hint in _hints(value)]))
    ours = {kind for kind in used if kind.__module__.startswith("rainforest")}
    assert {costa_rica.Group, tropico.Face, rainforest.Event} <= ours
    assert [kind for kind in ours if kind not in values] == []
