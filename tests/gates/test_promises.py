"""Nothing that has been promised goes away, and nothing is promised by accident."""

import pkgutil
from typing import Annotated

import pytest
import typer
from typer.main import get_command

import rainforest
from rainforest import adapters
from tests.gates import promises
from tests.gates.api import signature_lines
from tests.gates.command_line import command_lines
from tests.gates.promises import DIGEST, PROMISES, UPDATE, Promise, read_lines, vector_digest


@pytest.fixture(params=PROMISES, ids=lambda promise: promise.name)
def promise(request):
    if not request.param.can_be_checked:
        pytest.skip(f"{request.param.needs} is not installed")
    return request.param


def test_nothing_promised_is_gone(promise):
    assert read_lines(promise.path)
    assert promise.removed() == [], "users rely on these: bring them back"


def test_all_that_is_new_is_listed(promise):
    assert promise.added() == [], f"to promise these for good, run {UPDATE}"


def test_no_public_module_is_left_out():
    found = {
        module.name
        for package in (rainforest, adapters)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.name.startswith("_")
    }
    assert found == {
        "costa_rica",
        "tropico",
        "conformance",
        "strategies",
        "adapters",
        "open_spiel",
        "pettingzoo",
    }


def test_the_exported_vectors_are_as_they_were():
    changed = sorted({line.split()[0] for line in vector_digest() ^ read_lines(DIGEST)})
    assert changed == [], f"if these vectors are meant to change, run {UPDATE}"


def test_an_update_adds_and_never_removes(tmp_path, monkeypatch):
    monkeypatch.setattr(promises, "LISTS", tmp_path)
    Promise("birds", lambda: ["macaw", "toucan"]).extend()
    today = Promise("birds", lambda: ["quetzal", "toucan"])
    assert (today.added(), today.removed()) == (["quetzal"], ["macaw"])
    today.extend()
    assert (today.added(), today.removed()) == ([], ["macaw"])


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda players, first=0, *, seed=None, rulings=None: None, False),
        (lambda players, first=0: None, True),
        (lambda seats, first=0, *, seed=None: None, True),
        (lambda players, first=1, *, seed=None: None, True),
        (lambda players, *, first=0, seed=None: None, True),
        (lambda players, first=0, *, seed=None, rulings: None, True),
    ],
    ids=["new option", "removed", "renamed", "other default", "keyword only", "newly needed"],
)
def test_a_signature_change_breaks_a_promise_only_if_it_breaks_a_caller(changed, breaks):
    before = set(signature_lines("f", lambda players, first=0, *, seed=None: None))
    assert bool(before - set(signature_lines("f", changed))) == breaks


def test_a_removed_flag_breaks_a_promise():
    def lines(function):
        app = typer.Typer(add_completion=False)
        app.command()(function)
        return set(command_lines("run", get_command(app)))

    def before(file: str, jobs: int = 1, force: Annotated[bool, typer.Option("--force")] = False):
        pass

    def after(file: str, jobs: int = 1):
        pass

    assert lines(before) - lines(after) == {"run --force"}
