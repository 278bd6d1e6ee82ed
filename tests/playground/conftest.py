"""The fixtures of the tests in a browser."""

import json
import shutil

import pytest

from tests.playground.tab import phone
from tests.support.browser import built_site, chromium, site_url  # noqa: F401


@pytest.fixture(scope="module")
def manifest(built_site):  # noqa: F811
    """The list of the files that the worker loads. Without Pyodide, the test is skipped."""
    found = json.loads((built_site / "playground/runtime/manifest.json").read_text())
    if "missing" in found:
        assert not shutil.which("npm"), found["missing"]
        pytest.skip(f"the site was built without Pyodide: {found['missing']}")
    return found


def _guards_presses(request):
    return getattr(request.module, "GUARD_PRESSES", False)


@pytest.fixture
def blank(chromium, site_url, request):  # noqa: F811
    """A tab that has yet to open the playground."""
    with phone(chromium, site_url, guard_presses=_guards_presses(request)) as tab:
        yield tab


@pytest.fixture(scope="module")
def shared(chromium, site_url, request):  # noqa: F811
    with phone(chromium, site_url, guard_presses=_guards_presses(request)) as tab:
        yield tab.open()


@pytest.fixture
def tab(shared):
    """The playground as the module's last test left it, since a page is slow to open."""
    yield shared
    assert not shared.page.faults
