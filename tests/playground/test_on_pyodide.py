"""The playground with its real worker. Python is slow to start, so the tests share one page."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica, tropico
from tests.playground.page import released
from tests.playground.screen import PATIENCE, PHONE, TWO_COLORS, phone
from tests.support.browser import watched


@pytest.fixture(scope="module")
def manifest(built_site):
    found = json.loads((built_site / "playground/runtime/manifest.json").read_text())
    if "missing" in found:
        assert not shutil.which("npm"), found["missing"]
        pytest.skip(f"the site was built without Pyodide: {found['missing']}")
    return found


@pytest.fixture(scope="module")
def started(manifest, chromium, site_url):
    """The page, as a reader comes to it from a worked example."""
    with phone(chromium, site_url, pyodide=True) as screen:
        screen.page.goto(f"{site_url}costa-rica/examples.html")
        example = screen.page.locator(".stepper").first
        example.get_by_role("button", name="Next").tap()
        example.get_by_role("button", name="Play on from here").tap()
        expect(screen.page.get_by_role("progressbar")).to_be_visible()
        screen.started()
        expect(screen.prompt).to_contain_text("Red: take ")
        yield screen


@pytest.fixture
def screen(started):
    started.tab("Play")
    yield started
    assert not started.page.faults


def test_costa_rica_is_played_to_its_end_and_stepped_through(screen):
    screen.start("Costa Rica", [("<b>Ana</b>", ""), ("", "hasty")], ticked=[TWO_COLORS, "discard"])
    screen.page.get_by_label("Bots' pace").select_option("0")
    screen.play_out()
    record = screen.saved()
    game = costa_rica.from_record(record)
    assert game.is_over
    assert (record["setup"]["two_colors"], game.rulings["dead_end"]) == (True, "discard")
    final = f"<b>Ana</b> has {game.scores[0]} and Blue has {game.scores[1]}"
    expect(screen.newest).to_contain_text(final)
    screen.press("Step through it")
    summary = screen.page.locator(".pg-summary")
    expect(summary).to_have_text("This game: the record follows the rules.")


def test_a_file_of_the_release_is_played_to_its_end(screen):
    screen.press("New game")
    screen.choose_file("Open a saved game", released("tropico", "file"))
    expect(screen.picture).to_contain_text("Bot 2")
    screen.play_out()
    record = screen.saved()
    earlier = json.loads(released("tropico", "file"))["steps"]
    assert record["steps"][: len(earlier)] == earlier
    (winner,) = tropico.from_record(record).winners
    expect(screen.prompt).to_contain_text(["Ana", "Bo", "Bot 2"][winner])


def test_a_missing_or_damaged_file_gets_a_message(manifest, chromium, site_url):
    faults = [
        ("pyodide.asm.wasm", {"status": 404}, "pyodide.asm.wasm is missing from the site"),
        ("python_stdlib.zip", {"body": "<html>"}, "python_stdlib.zip is damaged"),
        ("worker.js", {"status": 404}, "worker.js could not be loaded"),
        ("manifest.json", {"json": {"missing": "npm is not installed"}}, "npm is not installed"),
    ]
    with watched(chromium, viewport=PHONE) as page:
        for file, reply, message in faults:
            page.context.route(f"**/{file}", lambda route, _, reply=reply: route.fulfill(**reply))
            page.goto(f"{site_url}playground.html")
            expect(page.get_by_role("alert")).to_contain_text(message, timeout=PATIENCE)
            page.context.unroute(f"**/{file}")
        page.faults[:] = [fault for fault in page.faults if "404" not in fault]


def test_no_other_page_loads_the_playground(built_site):
    pages = [path.name for path in built_site.rglob("*.html") if "main.js" in path.read_text()]
    assert pages == ["playground.html"]
