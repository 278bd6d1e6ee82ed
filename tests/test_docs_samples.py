"""Every sample in the README and the docs is run, in a scratch folder with a copy of the examples.

A `python` block is executed, with any `test_` function or `Test` case that it defines. A `pycon`
block is a doctest. In a `console` block each `$` line is run, and has to print what follows it,
where `...` stands for anything. A `json` block has to parse.
"""

import doctest
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support.records import EXAMPLES, ROOT

FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
SLOW_START = re.compile(r"^rainforest: Waiting up to .*\n", re.MULTILINE)  # on a busy machine
EXTRAS = ("pyspiel", "pettingzoo")


def blocks(page):
    return [
        (kind, textwrap.dedent(code)) for _, kind, code in FENCE.findall(page.read_text("utf-8"))
    ]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if blocks(page)]


def run_python(code, names):
    before = set(names)
    code = re.sub(r'^--8<-- "(.+)"$', lambda m: (ROOT / m[1]).read_text("utf-8"), code, flags=re.M)
    exec(compile(code, "<sample>", "exec"), names)
    for name in sorted(names.keys() - before):
        if name.startswith("test_"):
            names[name]()
        elif name.startswith("Test"):
            names[name]().debug()


def run_pycon(code, names):
    test, report = doctest.DocTestParser().get_doctest(code, names, "sample", None, 0), []
    result = doctest.DocTestRunner(optionflags=LOOSELY).run(
        test, out=report.append, clear_globs=False
    )
    assert result.attempted
    assert not result.failed, "".join(report)
    names.update(test.globs)


def run_console(code, _):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for part in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, expected = part.replace("\\\n", "").partition("\n")
        if re.search(r"\bnode\b", command) and not shutil.which("node"):
            pytest.skip("Node is not installed")
        out = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"PATH": path},
        ).stdout
        out = SLOW_START.sub("", out)
        want, got = (" ".join(text.split()) for text in (expected, out))
        pattern = ".*".join(re.escape(piece.strip()) for piece in want.split("..."))
        assert re.fullmatch(pattern, got), f"$ {command}\n{out}"


def run_json(code, _):
    decoder, rest = json.JSONDecoder(), code.strip()
    while rest and not rest.startswith("--8<--"):
        rest = rest[decoder.raw_decode(rest)[1] :].strip()


RUNNERS = {"python": run_python, "pycon": run_pycon, "console": run_console, "json": run_json}


def as_parameter(page):
    """The tutorial runs the whole conformance suite, which is slow."""
    marks = [pytest.mark.slow] if page.name == "tutorial.md" else []
    return pytest.param(page, marks=marks, id=str(page.relative_to(ROOT)))


@pytest.mark.parametrize("page", [as_parameter(page) for page in PAGES])
def test_samples(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    shutil.copytree(EXAMPLES / "javascript", tmp_path, dirs_exist_ok=True)  # as a reader saves them
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "sample"}
    for kind, code in blocks(page):
        assert kind, "a code block needs a language; use text for what is not code"
        for extra in EXTRAS:
            if kind.startswith("py") and extra in code and not importlib.util.find_spec(extra):
                pytest.skip(f"{extra} is not installed")
        if kind == "sh":
            targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
            assert set(re.findall(r"^make ([\w-]+)", code, re.MULTILINE)) <= set(targets)
        elif kind in RUNNERS:
            RUNNERS[kind](code, names)


@pytest.mark.parametrize("page", ["engine", "server", "positions", "hypothesis"])
def test_a_programmers_recipe_is_short_and_uses_only_public_names(page):
    recipes = [
        code for kind, code in blocks(ROOT / f"docs/programmers/{page}.md") if kind == "python"
    ]
    assert recipes
    for code in recipes:
        assert len(code.splitlines()) <= 30
        assert not re.search(r"\._|import _|rainforest_spec", code)
