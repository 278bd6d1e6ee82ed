"""A second engine for both games, in which any one mistake can be planted.

python -m tests.mistakes.engine [MISTAKE] [--required-only] [--file FILE]
"""

import argparse
import json
import runpy
import sys

from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import mistakes_in
from tests.mistakes.tropico import Tropico

PLANTABLE = {mistake.name: mistake for mistake in MISTAKES}


class Engine:
    """A function from a protocol request to its reply. A planted crash is an exception.

    Args:
        mistake: The mistake to make, or its name, if any.
        required_only: Report only the fields that the protocol requires.
        views: Whether to declare views.
        plays: For some rulings, the reading to play whatever the setup says.
        declares: The only rulings that `hello` lists, each with its readings. None lists all.
    """

    def __init__(self, mistake=None, *, required_only=False, views=True, plays=None, declares=None):
        self.games = {game.name: game for game in (CostaRica, Tropico)}
        if isinstance(mistake, str):
            if mistake not in PLANTABLE:
                raise ValueError(f"there is no mistake called {mistake!r}")
            mistake = PLANTABLE[mistake]
        if mistake:
            self.games[mistake.game] = mistake.code
        self.required_only, self.views = required_only, views
        self.plays, self.declares = plays or {}, declares
        self.game = None
        self.previous = {}

    def __call__(self, request):
        command = request.get("cmd")
        if command == "hello":
            return self.hello()
        if command == "new":
            return self.new(request["game"], request["setup"])
        if command == "act" and self.game:
            return self.act(Action.read(request["action"]))
        if command == "view" and self.game:
            return {"ok": True, "view": json.loads(json.dumps(self.game.view(request["player"])))}
        return {"error": f"cannot answer {command!r} now"}

    def hello(self):
        games = {
            name: {"views": self.views, "rulings": self.declared(game)}
            for name, game in self.games.items()
        }
        games[CostaRica.name]["two_colors"] = True
        games[Tropico.name]["any_deck"] = True
        if self.games[Tropico.name].declares_memory:
            games[Tropico.name]["memory"] = True
        return {"protocol": 1, "name": "engine with planted mistakes", "games": games}

    def declared(self, game):
        rulings = game.readings if self.declares is None else self.declares
        return {
            ruling: [readings] if isinstance(readings, str) else list(readings)
            for ruling, readings in rulings.items()
            if ruling in game.readings
        }

    def new(self, name, setup):
        game = self.games[name](setup, self.plays)
        previous, self.previous[name] = self.previous.get(name), game
        self.game = None
        if not game.allowed():
            return {"ok": False}
        game.start()
        if previous:
            game.inherit(previous)
        game.started, self.game = True, game
        return {"ok": True, "state": game.state(self.required_only)}

    def act(self, action):
        if accepted := bool(self.game.accepts(action)):
            self.game.apply(action)
        else:
            self.game.refuse(action)
        return {"ok": accepted, "state": self.game.state(self.required_only)}


def main():
    parser = argparse.ArgumentParser(description="Serve the protocol, with a planted mistake.")
    parser.add_argument("mistake", nargs="?", help="a name from the catalogue")
    parser.add_argument("--required-only", action="store_true", help="report no optional field")
    parser.add_argument("--file", help="a Python file in which to look for the name first")
    options = parser.parse_args()
    if options.file:
        PLANTABLE.update((each.name, each) for each in mistakes_in(runpy.run_path(options.file)))
    try:
        engine = Engine(options.mistake, required_only=options.required_only)
    except ValueError as error:
        parser.error(str(error))
    for line in sys.stdin:
        print(json.dumps(engine(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
