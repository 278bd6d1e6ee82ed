"""The playground's Python, spoken to in JSON as the page speaks to it."""

import base64
import json
from pathlib import Path

from rainforest_site.playground.session import Session


class Refused(Exception):
    pass


def _encoded(text):
    return base64.b64encode(text.encode()).decode()


def released(game, kind):
    """What the first release's playground wrote to a `file` or to the tab's `storage`."""
    return (Path(__file__).parent / "released" / f"{game}-{kind}.json").read_text("utf-8")


class Page:
    def __init__(self):
        self.session = Session()

    def ask(self, command, **arguments):
        reply = json.loads(self.session.handle(json.dumps({"command": command, **arguments})))
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["value"]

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

    def play_file(self, text):
        return self.ask("play-file", name="game.json", data=_encoded(text))

    def answer(self, pick=0):
        """Take the screen, choose one of the answers on offer, and seal it."""
        self.click(self.click({"type": "hold"})["buttons"][pick]["choice"])
        return self.click({"type": "seal"})

    def moves(self):
        return [step["action"] for step in self.ask("save")["steps"]]

    def play_out(self, scene, rng):
        """Use only what the scene offers as legal."""
        while not scene["over"]:
            yield scene
            choices = [each["choice"] for each in scene["buttons"] if each["legal"]]
            if scene["bot_due"]:
                scene = self.ask("advance", at_once=True)
            elif choices:
                scene = self.click(rng.choice(choices))
            else:
                scene = self.point(*map(int, rng.choice(scene["marked"]).split(",")))
            assert "refusal" not in scene
        yield scene
