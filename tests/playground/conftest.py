"""The fixtures of the tests in a browser."""

import pytest

from tests.playground.screen import phone
from tests.support.browser import built_site, chromium, site_url  # noqa: F401


@pytest.fixture
def blank(chromium, site_url):  # noqa: F811
    """A tab that has yet to open the playground."""
    with phone(chromium, site_url) as tab:
        yield tab


@pytest.fixture(scope="module")
def shared(chromium, site_url):  # noqa: F811
    with phone(chromium, site_url) as tab:
        yield tab.open()


@pytest.fixture
def screen(shared):
    """The playground as the module's last test left it, since a page is slow to open."""
    yield shared
    assert not shared.page.faults
