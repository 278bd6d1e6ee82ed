"""The playground in Chromium. Python is slow to start, so most tests share one page."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica, tropico
from rainforest._core.bots import play_out
from rainforest._playground.session import Session
from tests.support.browser import PHONE, built_site, chromium, site_url, watched  # noqa: F401

START_TIMEOUT = 120_000
STORE = "rainforest-playground"

# Clicks the first legal thing until the game ends. Going through Playwright for each is slower.
PLAY_OUT = """async () => {
  const table = document.querySelector(".pg-table");
  while (table.dataset.over !== "true") {
    const next = table.querySelector(".pg-controls .pg-main") ?? table.querySelector(".pg-marked");
    if (table.ariaBusy === "false") next.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise((resolve, reject) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect()))
        .observe(table, { attributeFilter: ["aria-busy"] });
      setTimeout(reject, 30000, new Error("the game is stuck"));
    });
    const problem = table.querySelector(".pg-problem");
    if (problem) throw new Error(problem.textContent);
  }
}"""


@pytest.fixture(scope="module")
def manifest(built_site):  # noqa: F811
    found = json.loads((built_site / "playground/runtime/manifest.json").read_text())
    if "missing" in found:
        assert not shutil.which("npm"), found["missing"]
        pytest.skip(f"the site was built without Pyodide: {found['missing']}")
    return found


@pytest.fixture(scope="module")
def started(manifest, chromium, site_url):  # noqa: F811
    """The page, started as if by a reload in mid-game. `first_prompt` is what it then said."""
    earlier = Session()
    for request in (
        {"command": "start", "game": "costa-rica", "names": ["Kept", ""], "bots": ["", ""]}
        | {"options": {}},
        {"command": "click", "choice": {"type": "reveal", "at": [4, 0]}},
        {"command": "snapshot"},
    ):
        kept = json.dumps(json.loads(earlier.handle(json.dumps(request)))["value"])
    with watched(chromium, viewport=PHONE) as page:
        page.add_init_script(f"sessionStorage.setItem({STORE!r}, JSON.stringify({kept}))")
        page.goto(f"{site_url}playground.html")
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.wait_for_selector(".pg-tabs, .pg-problem", timeout=START_TIMEOUT)
        assert page.locator(".pg-tabs").count(), page.inner_text("#pg")
        page.first_prompt = page.inner_text(".pg-controls .pg-prompt")
        yield page


@pytest.fixture
def page(started):
    yield started
    assert not started.faults
    assert started.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def settle(page):
    page.wait_for_selector(".pg-table[aria-busy=false]")


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def new_game(page, title, seats, two_colors=False, reading=None):
    """`seats` has a name and a bot for each player."""
    panel = tab(page, "Play")
    if not panel.locator("form").is_visible():
        press(page, "New game")
    panel.get_by_role("radio", name=title, exact=True).check()
    panel.get_by_role("combobox", name="Players").select_option(str(len(seats)))
    for seat, (name, bot) in enumerate(seats):
        panel.get_by_role("textbox", name=f"Name of player {seat}").fill(name)
        panel.get_by_role("combobox", name=f"Who plays seat {seat}").select_option(bot)
    if two_colors:
        panel.get_by_role("checkbox", name="Two colours each").check()
    if reading:
        panel.locator("summary:visible", has_text="Rulings").click()
        panel.locator(f"[value={reading}]").check()
    panel.get_by_label("Deal number").fill("3")
    press(page, "Start")
    expect(panel.locator("form")).to_be_hidden()
    settle(page)


def saved(page):
    with page.expect_download() as download:
        press(page, "Save as a record")
    return json.loads(Path(download.value.path()).read_text())


def test_an_illegal_click_links_to_its_clause(page, built_site):  # noqa: F811
    new_game(page, "Costa Rica", [("Ana", ""), ("Bo", ""), ("Cy", "")])
    page.click('#pg-play [data-cell="0,0"]')
    note = page.locator(".pg-controls .pg-problem")
    expect(note).to_contain_text("[0, 0] does not touch")
    expect(note).to_be_in_viewport()
    target, clause = note.get_by_role("link").get_attribute("href").split("#")
    assert clause == "costa-rica.explore.first-tile"
    assert f'id="{clause}"' in (built_site / target).read_text()
    press(page, "Pass")
    expect(note).to_contain_text("Ana has to flip a tile")
    assert saved(page)["steps"] == []


def test_the_board_is_played_by_keyboard(page):
    new_game(page, "Costa Rica", [("Ana", ""), ("Bo", ""), ("Cy", "")])
    focused = page.locator(":focus")
    expect(focused).to_have_attribute("data-cell", "0,-4")
    for key, cell in [("Tab", "4,-4"), ("ArrowDown", "4,-3"), ("ArrowUp", "4,-4")]:
        page.keyboard.press(key)
        expect(focused).to_have_attribute("data-cell", cell)
    page.keyboard.press("Enter")
    expect(focused).to_have_text("Take")
    settle(page)
    page.keyboard.press("Enter")
    expect(page.locator(".pg-controls .pg-prompt")).to_have_text("Bo: flip a marked tile.")


def test_costa_rica_is_played_to_its_end_and_saved(page):
    seats = [("<b>Ana</b>", ""), ("", "hasty")]
    new_game(page, "Costa Rica", seats, two_colors=True, reading="discard")
    page.get_by_label("Bots' pace").select_option("0")
    page.evaluate(PLAY_OUT)
    record = saved(page)
    game = costa_rica.from_record(record)
    assert game.is_over
    assert (record["setup"]["two_colors"], game.rulings["dead_end"]) == (True, "discard")
    final = f"<b>Ana</b> has {game.scores[0]} and Bot 1 has {game.scores[1]}"
    expect(page.locator(".pg-news")).to_contain_text(final)
    press(page, "Step through it")
    expect(page.locator(".pg-summary")).to_have_text("This game: the record follows the rules.")


def test_tropico_is_played_round_one_screen_to_its_end_and_saved(page):
    new_game(page, "Tropico", [("Ana", ""), ("Bo", ""), ("", "sharp")])
    table = page.locator(".pg-table")
    expect(table).to_contain_text("The opening cards")
    press(page, "Cover them and go on")
    press(page, "I am Ana")
    expect(table).not_to_contain_text("opening cards")
    table.locator("text.pg-chip").first.click()
    expect(table.locator(".pg-controls button")).to_have_text(["I am Bo"])
    expect(table.locator("svg text", has_text="face down")).to_have_count(2)
    page.evaluate(PLAY_OUT)
    game = tropico.from_record(saved(page))
    (winner,) = game.winners
    expect(table.locator(".pg-prompt")).to_contain_text(["Ana", "Bo", "Bot 2"][winner])


def test_a_table_game_is_scored_as_it_is_typed(page):
    panel = tab(page, "Score a game")
    herds = [{"jaguar": 3, "toucan": 1, "monkey": 5}, {"frog": 6, "beetle": 1}]
    for seat, counts in enumerate(herds):
        card = panel.get_by_role("group", name=f"Player {seat}")
        for species, count in counts.items():
            card.get_by_role("spinbutton", name=species).fill(str(count))
    expect(panel.locator(".pg-total:visible")).to_have_text(["22", "★ 22"])
    expect(panel.get_by_role("status")).to_contain_text("The winner on the tie-break is Player 1.")
    card.get_by_role("spinbutton", name="frog").fill("-1")
    expect(panel.get_by_role("alert")).to_contain_text("Player 1, frog: expected a whole number")


def test_a_tampered_record_opens_on_its_faulty_step(page, tmp_path):
    *_, (_, game) = play_out(tropico.new_game(3, seed=1), [tropico.BOTS["random"]] * 3, Random(1))
    sound, tampered = game.to_record(), game.to_record()
    tampered["steps"][7]["action"]["answer"] = "<img src=x>"
    path = tmp_path / "games.jsonl"
    path.write_text(f"{json.dumps(sound)}\n{json.dumps(tampered)}\n")
    panel = tab(page, "Check a log")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(path)
    expect(panel.locator(".pg-summary")).to_have_text("games.jsonl: 1 conforming and 1 failing.")
    stepper = panel.locator(".stepper")
    expect(stepper).to_have_attribute("data-kind", "failure")
    expect(stepper).to_have_attribute("data-step", "7")
    expect(stepper).to_contain_text("<img src=x>")
    press(page, "Back")
    expect(stepper).to_have_attribute("data-step", "6")


def test_a_dropped_file_that_is_no_log_is_told_so(page):
    tab(page, "Play")
    page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['{"format": }'], "notes.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(page.locator("#pg-log .pg-problem")).to_be_visible()
    expect(page.locator("#pg-log .pg-problem")).to_contain_text("line 1, column 12")


def test_a_game_is_kept_for_a_reload_and_resumed_after_one(page):
    assert page.first_prompt.startswith("Kept: take ")
    new_game(page, "Tropico", [("Ana", ""), ("", "sharp")])
    press(page, "Cover them and go on")
    expect(page.locator(".pg-controls .pg-prompt")).to_contain_text("Ana: ")
    kept = json.loads(page.evaluate(f"sessionStorage.getItem({STORE!r})"))
    assert (kept["record"], kept["memory"]) == (saved(page), {"showing": False})


def test_a_missing_or_damaged_file_gets_a_message(manifest, chromium, site_url):  # noqa: F811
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
            expect(page.get_by_role("alert")).to_contain_text(message, timeout=START_TIMEOUT)
            page.context.unroute(f"**/{file}")
        page.faults[:] = [fault for fault in page.faults if "404" not in fault]


def test_no_other_page_loads_the_playground(built_site):  # noqa: F811
    pages = [path.name for path in built_site.rglob("*.html") if "main.js" in path.read_text()]
    assert pages == ["playground.html"]
