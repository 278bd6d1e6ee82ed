"""The `Session`, which answers the page's requests. Requests and replies are JSON."""

import inspect
import json
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence

from rainforest._io.errors import BadInput, RuleError
from rainforest._io.values import Json, Object, word
from rainforest._records.log import QUIRKS, Options
from rainforest_site.playground import opening
from rainforest_site.playground.controller import MAX_COUNT, BadField
from rainforest_site.playground.log_file import LogFile, read_saved_games
from rainforest_site.playground.opening import CONTROLLERS, AnyController


class Session:
    """One visit to the page, with the game that is being played and the log that is open.

    The reply to each command about the game has the `screen` to show and the `state` to store.
    """

    def __init__(self) -> None:
        self._controller: AnyController | None = None
        self._log: LogFile | None = None
        self._coordinates = False
        self._commands: dict[str, Callable[..., Object]] = {
            "menu": menu,
            "start": lambda **request: self._switch_to(opening.from_deal(**request)),
            "resume": lambda snapshot: self._switch_to(opening.from_snapshot(snapshot)),
            "play-on": lambda index, frame: self._switch_to(self.log.play_on(index, frame)),
            "play-example": self._play_example,
            "read-games": lambda name, data: read_saved_games(name, b64decode(data)),
            "coordinates": self._show_coordinates,
            "screen": lambda: _reply(self.controller),
            "set-players": self._set_players,
            "click": self._click,
            "undo": self._undo,
            "move-bots": self._move_bots,
            "open-log": self._open_log,
            "show-record": lambda index: self.log.show(index),
        }
        for kind in CONTROLLERS.values():
            self._commands |= kind.commands

    def handle(self, request: str) -> str:
        """Answer `{"command": ..., arguments}` with `{"value": ...}` or `{"error": why}`.

        An error about something that was typed into a form also names its `field`.
        """
        arguments = json.loads(request)
        try:
            command = self._commands[word(arguments.pop("command"), self._commands, "command")]
            return json.dumps({"value": command(**arguments)})
        except BadField as error:
            return json.dumps({"error": str(error), "field": error.field})
        except (BadInput, RuleError) as error:
            return json.dumps({"error": str(error)})

    @property
    def controller(self) -> AnyController:
        """The controller of the game that is being played."""
        if self._controller is None:
            raise BadInput("no game has been started")
        return self._controller

    @property
    def log(self) -> LogFile:
        """The log file that is being checked."""
        if self._log is None:
            raise BadInput("no log has been opened")
        return self._log

    def _switch_to(self, controller: AnyController) -> Object:
        """Make this controller's game the current one, and return its `screen` and `state`.

        If building that reply raises an error, the previous game stays current.
        """
        controller.show_coordinates(self._coordinates)
        reply = _reply(controller)
        self._controller = controller
        return reply

    def _play_example(self, id: str, frame: int) -> Object:
        """Start playing the example `id` at step `frame`, and return its `screen` and `state`.

        The screen has a `notice` if the example uses a non-default reading.
        """
        reply = self._switch_to(opening.from_example(id, frame))
        readings = self.controller.game.rulings
        changed = [
            ruling.readings[readings[name]]
            for name, ruling in self.controller.plugin.rules.rulings.items()
            if readings[name] != ruling.default
        ]
        if changed:
            reply["screen"]["notice"] = " ".join(
                ["This example changes the usual rules.", *changed]
            )
        return reply

    def _show_coordinates(self, wanted: bool) -> Object:
        self._coordinates = wanted
        if self._controller:
            self._controller.show_coordinates(wanted)
        return {}

    def _set_players(self, names: Sequence[str], bots: Sequence[str]) -> Object:
        self.controller.set_players(names, bots)
        return _reply(self.controller)

    def _click(self, choice: Json) -> Object:
        outcome = self.controller.click(choice)
        return _reply(self.controller, **outcome)

    def _undo(self) -> Object:
        """Take back a person's last move, and return the new screen, which says so."""
        undone = self.controller.undo()
        reply = _reply(self.controller)
        reply["screen"]["news"].append(undone)
        return reply

    def _move_bots(self, at_once: bool) -> Object:
        self.controller.move_bots(at_once)
        return _reply(self.controller)

    def _open_log(
        self,
        name: str,
        data: str,
        quirks: Sequence[str],
        rulings: Mapping[str, str],
        overrides: Mapping[str, str],
    ) -> Object:
        """Check a file whose bytes are given in base64, and return an overview of its records."""
        options = Options(rulings=rulings, overrides=overrides, quirks=frozenset(quirks))
        self._log = LogFile(name, b64decode(data), options)
        return self._log.overview()


def _reply(controller: AnyController, **overrides: Json) -> Object:
    """Return a game's screen, with any fields overridden, and the state for the page to store."""
    return {"screen": controller.screen() | overrides, "state": controller.state()}


def menu() -> Object:
    """Return every choice that the page's forms offer, so that the page needs to know no rule."""
    choices: Object = {"games": list(map(_game_menu, CONTROLLERS.values())), "max_count": MAX_COUNT}
    for kind in CONTROLLERS.values():
        choices |= kind.menu
    return choices


def _game_menu(kind: type[AnyController]) -> Object:
    """Return one game's player counts, default names, bots, quirks and rulings."""
    rules = kind.plugin.rules
    return {
        "name": rules.name,
        "title": rules.title,
        "players": list(rules.player_counts),
        "names": kind.plugin.formatter.names,
        **rules.variants,
        "bots": {name: inspect.getdoc(bot) for name, bot in rules.bots.items()},
        "default_bot": kind.default_bot,
        "quirks": {name: QUIRKS[name] for name in kind.plugin.records.quirks},
        "rulings": [
            {
                "name": name,
                "question": ruling.question,
                "readings": dict(ruling.readings),
                "scores": name in kind.scoring_rulings,
            }
            for name, ruling in rules.rulings.items()
        ],
    }
