"""How the tests run. Hypothesis is `quick` unless given `--hypothesis-profile long`."""

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.machines")

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=1000, print_blob=True
)
settings.load_profile("quick")


@pytest.fixture
def in_scratch_folder(tmp_path, monkeypatch):
    """For commands that write where they are run, as `test` does its failures."""
    monkeypatch.chdir(tmp_path)
