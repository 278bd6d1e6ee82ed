"""A client that sends JSON requests to the playground's Python, as the page does."""

import base64
import json
from pathlib import Path

from rainforest_site.playground.session import Session


class Refused(Exception):
    pass


def _encoded(text):
    return base64.b64encode(text if isinstance(text, bytes) else text.encode()).decode()


def released(game, kind):
    """Return what a released playground wrote to a `file` or to the browser's `storage`."""
    return (Path(__file__).parent / "released" / f"{game}-{kind}.json").read_text("utf-8")


class Client:
    def __init__(self):
        self.session = Session()

    def ask(self, command, **arguments):
        """Return the reply. For a command about the game, return the screen and keep the state."""
        reply = json.loads(self.session.handle(json.dumps({"command": command, **arguments})))
        if "error" in reply:
            raise Refused(reply["error"])
        value = reply["value"]
        if "screen" not in value:
            return value
        self.snapshot = value["state"]["game"]
        self.record = self.snapshot["record"]
        return value["screen"]

    def start(self, game, bots, names=None, seed=3, **options):
        names = names or [""] * len(bots)
        return self.ask("start", game=game, names=names, bots=bots, options=options, seed=seed)

    def click(self, choice):
        return self.ask("click", choice=choice)

    def point(self, *at):
        return self.click({"type": "reveal", "at": at})

    def open(self, text, quirks=(), rulings=None, overrides=None):
        reading = {"quirks": quirks, "rulings": rulings or {}, "overrides": overrides or {}}
        return self.ask("open-log", name="log", data=_encoded(text), **reading)

    def read_games(self, text):
        return self.ask("read-games", name="game.json", data=_encoded(text))

    def play_file(self, text):
        games = self.read_games(text)
        if games["errors"]:
            raise Refused(*games["errors"])
        (state,) = games["states"]
        return self.ask("resume", snapshot=state["game"])

    def answer(self, pick=0):
        """Take the screen, choose one of the answers on offer, and seal it."""
        self.click(self.click({"type": "hold"})["buttons"][pick]["choice"])
        return self.click({"type": "seal"})

    def moves(self):
        return [step["action"] for step in self.record["steps"]]

    def play_out(self, screen, rng):
        """Use only what the screen offers as legal."""
        while not screen["over"]:
            yield screen
            choices = [each["choice"] for each in screen["buttons"] if each["legal"]]
            if screen["bot_due"]:
                screen = self.ask("move-bots", at_once=True)
            elif choices:
                screen = self.click(rng.choice(choices))
            else:
                screen = self.point(*map(int, rng.choice(screen["marked"]).split(",")))
            assert "refusal" not in screen
        yield screen
