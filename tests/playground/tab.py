"""A driver that uses the playground as a person does, in a browser the size of a phone."""

import json
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import expect

from rainforest_site.playground.session import Session
from tests.support.browser import watched

PHONE = {"width": 390, "height": 720}
TIMEOUT_MS = 180_000
PLAY_OUT = Path(__file__).with_name("play_out.js").read_text("utf-8")
_FILE_NUMBERS = count()
TWO_COLORS = "costa-rica/two-colors"
THREE_PEOPLE = [("Ana", ""), ("Bo", ""), ("Cy", "")]

# Pyodide takes seconds to start, and these tests close and open many tabs. So the same `Session`
# runs in the tests' own Python instead. `test_on_pyodide.py` has the real worker.
_RELAY = """
window.Worker = class {
  session = crypto.randomUUID();
  constructor() {
    setTimeout(() => this.onmessage({ data: { ready: true } }));
  }
  async postMessage({ id, request }) {
    const reply = await askSession(this.session, JSON.stringify(request));
    const data = { id, ...JSON.parse(reply) };
    window.lastState = data.value?.state ?? window.lastState;
    await window.held; // A test can delay the replies with a promise.
    this.onmessage({ data });
  }
};
"""

_NO_GUARD = {
    "content_type": "text/javascript",
    "body": "export function ignoreDoublePresses() {} export function ignorePressesBriefly() {}",
}

# Sets the folded part of the form, which remembers what the last test chose.
_TICK = """(form, ticked) => {
  for (const usual of form.querySelectorAll("legend + label input")) usual.checked = true;
  for (const box of form.querySelectorAll("fieldset input, [type=checkbox]")) {
    if (ticked.includes(box.value) || ticked.includes(box.name)) box.checked = true;
    else if (box.type === "checkbox") box.checked = false;
  }
  form.dispatchEvent(new Event("input"));
}"""

_NOTE_NEW_BUTTONS = """() => {
  new MutationObserver((_, observer) => {
    window.appeared = Date.now();
    observer.disconnect();
  }).observe(document.querySelector(".pg-controls .pg-buttons"), { childList: true });
  return (window.appeared = Date.now());
}"""


@contextmanager
def phone(browser, site_url, pyodide=False, guard_presses=False):
    """Yield the first tab of a browser that has never seen the playground. It is still blank.

    The page ignores presses for a moment after each press, but here only with `guard_presses`.
    """
    sessions = defaultdict(Session)
    with watched(browser, viewport=PHONE, has_touch=True, reduced_motion="reduce") as page:
        page.context.set_default_timeout(TIMEOUT_MS)
        if not guard_presses:
            page.context.route("**/double-press.js", lambda route: route.fulfill(**_NO_GUARD))
        if not pyodide:
            page.context.expose_function("askSession", lambda id, text: sessions[id].handle(text))
            page.context.add_init_script(_RELAY)
        yield Tab(page, site_url)


class Tab:
    """One tab."""

    def __init__(self, page, site_url):
        self.page, self.site_url = page, site_url
        self.game = page.locator(".pg-game")
        self.prompt = page.locator(".pg-prompt")
        self.newest = page.locator(".pg-newest")
        self.answers = page.locator(".pg-controls [aria-pressed]")
        self.picture = page.locator(".pg-picture")
        self.earlier = page.locator(".pg-earlier .pg-card:visible")

    def open(self):
        self.page.goto(f"{self.site_url}playground.html")
        return self.started()

    def reload(self):
        self.page.reload()
        return self.started()

    def started(self):
        self.page.wait_for_selector(".pg-tabs, #pg .pg-problem")
        assert self.page.locator(".pg-tabs").count(), self.page.inner_text("#pg")
        return self

    def other_tab(self):
        return Tab(self.page.context.new_page(), self.site_url).open()

    def next_visit(self):
        """Close this tab, and come back in a new one."""
        self.page.close()
        return self.other_tab()

    def settle(self):
        """Wait until the bots have played, and a press would count."""
        self.page.wait_for_function(
            "!document.querySelector('#pg[data-quiet], [aria-busy=true]')?.offsetParent",
            polling=20,
        )

    def button(self, name):
        return self.page.locator(f"#pg button:text-is({json.dumps(name)}):visible")

    def tap(self, target):
        self.settle()
        target.tap()
        self.settle()

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def flip(self):
        self.tap(self.page.locator(".pg-marked").first)

    def unfold(self, summary):
        self.tap(self.page.locator("#pg summary:visible").get_by_text(summary, exact=True))

    def go_to(self, name):
        self.tap(self.page.get_by_role("tab", name=name))
        return self.page.get_by_role("tabpanel", name=name)

    def fill_in(self, title, seats, deal=3):
        """The form for a new game. `seats` has a name and a bot for each player."""
        form = self.page.locator("#pg-play .pg-form form")
        if not form.is_visible():
            self.press("New game")
        game = title.lower().replace(" ", "-")
        form.locator(f"[value={game}]").check()
        form.locator(f"[name='{game}/players']").select_option(str(len(seats)))
        for seat, (name, bot) in enumerate(seats):
            form.locator(f"[name='{game}/name-{seat}']").fill(name)
            form.locator(f"[name='{game}/who-{seat}']").select_option(bot)
        form.locator("[type=number]").fill(str(deal))
        return form

    def start(self, title, seats=THREE_PEOPLE, deal=3, ticked=()):
        """Start a game in place of any other. `ticked` are readings, or the two-colour variant."""
        self.fill_in(title, seats, deal).evaluate(_TICK, list(ticked))
        self.press("Start")
        if self.page.locator("#pg dialog").count():
            self.press("Leave it")
        expect(self.game).to_be_visible()

    def choose_file(self, button, text, name="game.json", encoding="utf-8"):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        content = text.encode(encoding)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def check_log(self, record):
        """Open a record under "Check a log", and return its stepper."""
        panel = self.go_to("Check a log")
        name = f"{next(_FILE_NUMBERS)}.json"  # to tell its verdict from the last one
        self.choose_file("Choose a file", json.dumps(record), name)
        expect(panel.locator(".pg-summary")).to_contain_text(f"{name}: ")
        expect(panel.locator(".stepper")).to_be_visible()
        return panel.locator(".stepper")

    def download(self, button):
        """Press a button, and return the text of the file that it saves."""
        with self.page.expect_download() as download:
            self.tap(button)
        return Path(download.value.path()).read_text("utf-8")

    def saved(self):
        return json.loads(self.download(self.button("Save as a record")))

    def moves(self):
        return [step["action"] for step in self.saved()["steps"]]

    def answer(self, name, pick=0):
        self.press(f"I am {name}")
        self.tap(self.answers.nth(pick))
        self.press("Seal my answer")

    def play_out(self):
        """Play to the end, and return what the news was at each update and whether it was seen."""
        self.settle()
        return self.page.evaluate(PLAY_OUT)

    def press_twice(self, target, gap, device="touch"):
        """Press, and press the same spot `gap` ms after the next buttons have appeared.

        Each press carries its own time, so a busy machine can neither widen the gap nor hide it.
        """
        self.settle()
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        # The very middle of a wide button is the gap between two answers.
        spot = {"x": box["x"] + box["width"] * 0.4, "y": box["y"] + box["height"] / 2}
        devtools = self.page.context.new_cdp_session(self.page)

        def press(when):
            time.sleep(max(0, when - time.time()))
            for method, event in _press_events(device, spot):
                devtools.send(f"Input.dispatch{method}Event", event | {"timestamp": when})
            self.page.wait_for_selector(".pg-game:not([aria-busy=true])", state="attached")

        press(self.page.evaluate(_NOTE_NEW_BUTTONS) / 1000)
        press((self.page.evaluate("appeared") + gap) / 1000)
        self.settle()


def _press_events(device, spot):
    if device == "touch":
        ends = [("touchStart", [spot]), ("touchEnd", [])]
        return [("Touch", {"type": kind, "touchPoints": points}) for kind, points in ends]
    if device == "mouse":
        left = spot | {"button": "left", "clickCount": 1}
        return [("Mouse", left | {"type": kind}) for kind in ("mousePressed", "mouseReleased")]
    enter = {"key": "Enter", "windowsVirtualKeyCode": 13}
    return [("Key", enter | {"type": "keyDown", "text": "\r"}), ("Key", enter | {"type": "keyUp"})]
