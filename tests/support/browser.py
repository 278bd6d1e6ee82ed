"""Fixtures for tests of the built site. Import the ones you use, and those that they use.

from tests.support.browser import built_site, chromium, page, site_url  # noqa: F401
"""

import os
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SUB_PATH = "/some/sub-path/"
PHONE = {"width": 360, "height": 740}
_OTHER_HOST = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")

expect.set_options(timeout=60_000)  # a busy machine can take many seconds to load a page


@pytest.fixture(scope="session")
def built_site():
    """The folder that `make site` has built, or the one that RAINFOREST_SITE names."""
    folder = Path(os.environ.get("RAINFOREST_SITE", ROOT / "site"))
    assert (folder / "index.html").exists(), "there is no built site: run `make site` first"
    return folder


class _Handler(SimpleHTTPRequestHandler):
    """Serves only the file types that every static host knows, which leaves out .mjs and .wasm."""

    def send_head(self):
        is_unknown_type = urlsplit(self.path).path.endswith((".mjs", ".wasm"))
        if is_unknown_type or not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(SUB_PATH))

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Serve a folder on loopback, under a sub-path and nowhere else. Yields its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def site_url(built_site):
    """The address of the served site. It ends with a slash."""
    with serving(built_site) as url:
        yield url


@pytest.fixture(scope="module")
def chromium():
    """The browser. Playwright runs once to a thread, so it is closed after each module."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@contextmanager
def watched(browser, **options):
    """A page that fails on any console error, and on any request that would leave this machine.

    The faults are in `page.faults`, for a test that expects some to look at and clear.
    """
    context = browser.new_context(**options)
    page = context.new_page()
    faults = page.faults = []

    def stop(route):
        faults.append(f"a request to {route.request.url}")
        route.abort()

    def heard(message):
        if message.type == "error":
            faults.append(f"{message.text} ({message.location['url']})")

    context.route(_OTHER_HOST, stop)
    context.on("console", heard)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    try:
        yield page
    finally:
        context.close()
    assert not faults, faults


@pytest.fixture
def page(chromium):
    """A watched page, the size of a phone."""
    with watched(chromium, viewport=PHONE) as page:
        yield page
