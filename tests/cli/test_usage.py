"""A command line that is wrong in itself. These also run at the lowest versions that we allow."""

import pytest

from tests.support.command import GOOD, run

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
    assert (done.returncode, done.stdout) == (2, "")
    assert "Error: Missing argument" in done.stderr


def test_a_missing_engine_is_named():
    done = run("test")
    assert (done.returncode, done.stdout) == (2, "")
    assert "the engine's command is missing" in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--jobs", "many"], "Invalid value for '--jobs'"),
        (["--report", "pdf"], "Invalid value for '--report'"),
        (["--terms"], "requires an argument"),
        (["--nope"], "No such option"),
    ],
)
def test_a_bad_option_is_named(flags, cause):
    done = run("check", GOOD, *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
