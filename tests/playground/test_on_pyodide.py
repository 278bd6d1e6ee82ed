"""The playground with its real worker. Python is slow to start, so the tests share one page."""

import json

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica, tropico
from tests.playground.client import released
from tests.playground.tab import PHONE, TIMEOUT_MS, TWO_COLORS, phone
from tests.support.browser import watched

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def started(manifest, chromium, site_url):
    """The page, as a reader comes to it from a worked example."""
    with phone(chromium, site_url, pyodide=True, guard_presses=True) as tab:
        tab.page.goto(f"{site_url}costa-rica/examples.html")
        example = tab.page.locator(".stepper").first
        example.get_by_role("button", name="Next").tap()
        example.get_by_role("button", name="Play on from here").tap()
        expect(tab.page.get_by_role("progressbar")).to_be_visible()
        tab.started()
        expect(tab.prompt).to_contain_text("Red: take ")
        yield tab


@pytest.fixture
def tab(started):
    started.go_to("Play")
    yield started
    assert not started.page.faults


def test_costa_rica_is_played_to_its_end_and_stepped_through(tab):
    tab.start("Costa Rica", [("<b>Ana</b>", ""), ("", "hasty")], ticked=[TWO_COLORS, "discard"])
    tab.page.get_by_label("Bots' pace").select_option("0")
    tab.play_out()
    record = tab.saved()
    game = costa_rica.from_record(record)
    assert game.is_over
    assert (record["setup"]["two_colors"], game.rulings["dead_end"]) == (True, "discard")
    final = f"<b>Ana</b> has {game.scores[0]} and Blue has {game.scores[1]}"
    expect(tab.newest).to_contain_text(final)
    tab.press("Step through it")
    summary = tab.page.locator(".pg-summary")
    expect(summary).to_have_text("This game: the record follows the rules.")


def test_a_file_of_the_release_is_played_to_its_end(tab):
    tab.press("New game")
    tab.choose_file("Open a saved game", released("tropico", "file"))
    expect(tab.picture).to_contain_text("Bot 2")
    tab.play_out()
    record = tab.saved()
    earlier = json.loads(released("tropico", "file"))["steps"]
    assert record["steps"][: len(earlier)] == earlier
    (winner,) = tropico.from_record(record).winners
    expect(tab.prompt).to_contain_text(["Ana", "Bo", "Bot 2"][winner])


def test_a_log_in_a_windows_code_page_is_read(tab):
    record = tropico.new_game(2, seed=1).to_record()
    record["setup"]["players"] = ["Александра Петровна", "Владимир Иванович"]
    tab.go_to("Check a log")
    tab.choose_file("Choose a file", json.dumps(record, ensure_ascii=False), encoding="cp1251")
    expect(tab.page.locator("#pg-log .stepper")).to_contain_text("Александра Петровна")


def test_a_slow_download_goes_on_and_only_a_stall_is_reported(chromium, site_url):
    with watched(chromium, viewport=PHONE) as page:
        page.clock.install()
        page.add_init_script("window.Worker = class { constructor() { window.worker = this; } }")
        page.goto(f"{site_url}playground.html")
        page.wait_for_selector("progress")
        report = "(loaded) => worker.onmessage({ data: { progress: { loaded, total: 9e6 } } })"
        for megabytes in range(1, 8):
            page.clock.fast_forward(40_000)
            expect(page.get_by_role("alert")).to_have_count(0)
            page.evaluate(report, megabytes * 1e6)
        expect(page.locator("#pg")).to_contain_text("7.0 of 9.0 MB")
        page.clock.fast_forward(46_000)
        expect(page.get_by_role("alert")).to_contain_text("The download has stalled")
        page.evaluate(report, 8e6)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_missing_or_damaged_file_gets_a_message(manifest, chromium, site_url):
    wasm, engine = (manifest["files"][name]["path"] for name in ("pyodide.asm.wasm", "engine.zip"))
    faults = [
        (wasm, {"status": 404}, f"{wasm} is missing from the site"),
        (engine, {"body": "<html>"}, f"{engine} is damaged"),
        ("worker.js", {"status": 404}, "worker.js could not be loaded"),
        ("manifest.json", {"json": {"missing": "npm is not installed"}}, "npm is not installed"),
    ]
    with watched(chromium, viewport=PHONE) as page:
        for file, reply, message in faults:
            page.context.route(f"**/{file}", lambda route, _, reply=reply: route.fulfill(**reply))
            page.goto(f"{site_url}playground.html")
            expect(page.get_by_role("alert")).to_contain_text(message, timeout=TIMEOUT_MS)
            page.context.unroute(f"**/{file}")
        page.faults[:] = [fault for fault in page.faults if "404" not in fault]


def test_no_other_page_loads_the_playground(built_site):
    pages = [path.name for path in built_site.rglob("*.html") if "main.js" in path.read_text()]
    assert pages == ["playground.html"]
