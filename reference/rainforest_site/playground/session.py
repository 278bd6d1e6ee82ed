"""What the page's worker talks to: a request in JSON, and a reply in JSON."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rainforest._games import GAMES
from rainforest._io.errors import BadInput, RuleError
from rainforest._io.values import Json, Object, word
from rainforest._records.log import Options
from rainforest_site.playground import tables
from rainforest_site.playground.games import TABLES
from rainforest_site.playground.log_file import LogFile
from rainforest_site.playground.menu import menu
from rainforest_site.playground.table import Table
from rainforest_site.playground.telling import BadBox


class Session:
    """One visit to the page: the game on the table, and the file of records that is open."""

    def __init__(self) -> None:
        self._table: Table[Any] | None = None
        self._file: LogFile | None = None
        self._coordinates = False
        self._commands: dict[str, Callable[..., Object]] = {
            "menu": menu,
            "start": lambda **request: self._sit_at(tables.dealt(**request)),
            "resume": lambda kept: self._sit_at(tables.resumed(kept)),
            "play-on": lambda index, scene: self._sit_at(self.file.table(index, scene)),
            "play-example": lambda id, scene: self._sit_at(tables.from_example(id, scene)),
            "play-file": self._play_file,
            "coordinates": self._show_coordinates,
            "look": lambda: self.table.scene(),
            "seat": self._seat,
            "click": self._click,
            "undo": self._undo,
            "advance": self._advance,
            "snapshot": lambda: tables.snapshot(self.table),
            "save": lambda: tables.saved(self.table),
            "open-log": self._open_log,
            "show-record": lambda index: self.file.show(index),
        }
        for plugin in GAMES.values():
            self._commands |= TABLES[plugin.rules.name].commands

    def handle(self, request: str) -> str:
        """Answer `{"command": ..., arguments}` with `{"value": ...}` or `{"error": why}`.

        An error about something that was typed also names its `box`.
        """
        arguments = json.loads(request)
        try:
            command = self._commands[word(arguments.pop("command"), self._commands, "command")]
            return json.dumps({"value": command(**arguments)})
        except BadBox as error:
            return json.dumps({"error": str(error), "box": error.box})
        except (BadInput, RuleError) as error:
            return json.dumps({"error": str(error)})

    @property
    def table(self) -> Table[Any]:
        """The game being played."""
        if self._table is None:
            raise BadInput("no game has been started")
        return self._table

    @property
    def file(self) -> LogFile:
        """The file being checked."""
        if self._file is None:
            raise BadInput("no log has been opened")
        return self._file

    def _sit_at(self, table: Table[Any]) -> Object:
        """Change tables. If the new one cannot be shown, the old one stays."""
        table.show_coordinates(self._coordinates)
        scene = table.scene()
        self._table = table
        return scene

    def _play_file(self, name: str, data: str) -> Object:
        return self._sit_at(LogFile(name, base64.b64decode(data), Options()).only_table())

    def _show_coordinates(self, wanted: bool) -> Object:
        self._coordinates = wanted
        if self._table:
            self._table.show_coordinates(wanted)
        return {}

    def _seat(self, names: Sequence[str], bots: Sequence[str]) -> Object:
        self.table.seat(names, bots)
        return self.table.scene()

    def _click(self, choice: Json) -> Object:
        outcome = self.table.click(choice)
        return self.table.scene() | outcome

    def _undo(self) -> Object:
        undone = self.table.undo()
        scene = self.table.scene()
        return scene | {"news": [*scene["news"], undone]}

    def _advance(self, at_once: bool) -> Object:
        self.table.advance(at_once)
        return self.table.scene()

    def _open_log(
        self,
        name: str,
        data: str,
        quirks: Sequence[str],
        rulings: Mapping[str, str],
        overrides: Mapping[str, str],
    ) -> Object:
        options = Options(rulings=rulings, overrides=overrides, quirks=frozenset(quirks))
        self._file = LogFile(name, base64.b64decode(data), options)
        return self._file.overview()
