"""Search, an example and whole games work in Firefox, with the real worker.

Playwright cannot drive a distribution's Firefox, so these tests speak WebDriver BiDi to it.
"""

import json
import re
import shutil
import subprocess
import time
from itertools import count

import pytest
from websockets.sync.client import connect

from rainforest import costa_rica, tropico
from tests.playground.tab import PHONE, PLAY_OUT, TIMEOUT_MS

pytestmark = pytest.mark.browser

# Firefox can reach the test's server by its IP address, and nothing by name.
OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'

# Waits for a visible element with some text, and for the playground to accept presses.
FIND = """async (selector, text, timeout) => {
  for (const end = Date.now() + timeout; Date.now() < end;) {
    const found = [...document.querySelectorAll(selector)]
      .find((each) => each.checkVisibility() && each.textContent.includes(text));
    if (found && !document.querySelector("#pg[data-quiet]")) return found;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  const page = document.querySelector("article").innerText.slice(0, 500);
  throw new Error(`no ${selector} says "${text}" on a page with: ${page}`);
}"""


class Firefox:
    """One tab of Firefox. `errors` collects the errors that its pages log."""

    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=PHONE)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=600)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def go_to(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for_address(self, part):
        for _ in range(TIMEOUT_MS // 100):
            if (
                part
                in self.send("browsingContext.getTree", root=self.context)["contexts"][0]["url"]
            ):
                return
            time.sleep(0.1)
        pytest.fail(f"the address never contained {part}")

    def run(self, expression):
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def value(self, expression):
        return json.loads(self.run(f"Promise.resolve({expression}).then(JSON.stringify)")["value"])

    def find(self, selector, text="", then=""):
        return self.run(f"({FIND})(...{json.dumps([selector, text, TIMEOUT_MS])}){then}")

    def perform(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def click(self, selector, text=""):
        scroll = ".then((found) => (found.scrollIntoView({ block: 'center' }), found))"
        origin = {"type": "element", "element": self.find(selector, text, scroll)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self.perform(
            "pointer", move, *({"type": t, "button": 0} for t in ("pointerDown", "pointerUp"))
        )

    def type(self, text):
        self.perform(
            "key", *({"type": t, "value": key} for key in text for t in ("keyDown", "keyUp"))
        )


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not on PATH")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(OFFLINE)
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    log = profile / "output.txt"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
    ):
        try:
            while not (address := re.search(r"ws://\S+(?=\n)", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{address[0]}/session", proxy=None, ping_interval=None) as socket:
                browser = Firefox(socket)
                yield browser
                assert not browser.errors
        finally:
            process.terminate()


def test_search_finds_a_rule(firefox, site_url):
    firefox.go_to(f"{site_url}index.html")
    firefox.click("input[type=search]")
    firefox.type("nobody right")
    firefox.click(".ask-rules a[href$='tropico.check.all-wrong']")
    firefox.wait_for_address("rules.html")
    firefox.find("[id='tropico.check.all-wrong']:target")


def test_an_example_and_a_new_game_are_played_to_their_ends_and_kept(firefox, site_url, manifest):
    firefox.go_to(f"{site_url}costa-rica/examples.html")
    firefox.click(".stepper button", "Next")
    firefox.find(".stepper-label", "Step 1")
    firefox.click(".stepper button", "Play on from here")
    firefox.wait_for_address("playground")
    firefox.find(".pg-prompt", "Red: take ")
    firefox.click(".pg-controls button", "Take")
    firefox.click(".pg-marked")
    firefox.find(".pg-prompt", ": take ")
    assert all(update["inView"] for update in firefox.value(f"({PLAY_OUT})()"))

    firefox.click("#pg button", "New game")
    firefox.click("#pg-play label", "Tropico")
    firefox.click("#pg button", "Start")
    firefox.find(".pg-prompt", "Remember the animals")
    firefox.value(f"({PLAY_OUT})()")

    stored = firefox.value("{ ...localStorage }")
    records = [
        json.loads(text)["game"]["record"] for key, text in stored.items() if "/game/" in key
    ]
    first, second = sorted(records, key=lambda record: record["game"])
    assert costa_rica.from_record(first).is_over
    assert tropico.from_record(second).is_over
