"""A command line that is wrong in itself. These also run at the lowest versions that we allow."""

import pytest
from typer.testing import CliRunner

from rainforest._cli import app
from tests.support.command import GOOD
from tests.support.records import rainforest


def run(*args):
    return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)


NEED_AN_ARGUMENT = [
    "replay",
    "simulate",
    "fuzz",
    "vectors",
    "components export",
    "components check",
]


@pytest.mark.parametrize("command", NEED_AN_ARGUMENT)
def test_a_missing_argument_is_named(command):
    done = run(*command.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert "Error: Missing argument" in done.stderr


def test_a_missing_engine_is_named():
    done = rainforest("test")
    assert (done.status, "the engine's command is missing" in done.out) == (2, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--jobs", "many"], "Invalid value for '--jobs'"),
        (["--jobs", "61"], "Invalid value for '--jobs'"),
        (["--report", "pdf"], "Invalid value for '--report'"),
        (["--terms"], "requires an argument"),
        (["--nope"], "No such option"),
    ],
)
def test_a_bad_option_is_named(flags, cause):
    done = run("check", GOOD, *flags)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
