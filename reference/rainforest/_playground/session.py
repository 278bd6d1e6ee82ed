"""What the page's worker talks to: a request in JSON, and a reply in JSON."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from rainforest._core.errors import BadInput, RuleError
from rainforest._core.table import Table
from rainforest._core.telling import terms_for
from rainforest._core.values import Json, Object, word
from rainforest._games import GAMES
from rainforest._playground.log_file import LogFile
from rainforest._playground.menu import menu
from rainforest._records.judge import game_from_record


class Session:
    """One visit to the page: the game on the table, and the file of records that is open."""

    def __init__(self) -> None:
        self._table: Table[Any] | None = None
        self._file: LogFile | None = None
        self._coordinates = False
        self._commands: dict[str, Callable[..., Object]] = {
            "menu": menu,
            "start": self._start,
            "resume": self._resume,
            "look": self._look,
            "click": self._click,
            "advance": self._advance,
            "snapshot": self._snapshot,
            "open-log": self._open_log,
            "show-record": self._show_record,
        }
        for kit in GAMES.values():
            self._commands |= kit.table().commands

    def handle(self, request: str) -> str:
        """Answer `{"command": ..., arguments}` with `{"value": ...}` or `{"error": why}`."""
        arguments = json.loads(request)
        try:
            command = self._commands[word(arguments.pop("command"), self._commands, "command")]
            return json.dumps({"value": command(**arguments)})
        except (BadInput, RuleError) as error:
            return json.dumps({"error": str(error)})

    @property
    def table(self) -> Table[Any]:
        """The game being played."""
        if self._table is None:
            raise BadInput("no game has been started")
        return self._table

    def _start(
        self,
        game: str,
        names: Json,
        bots: Sequence[str],
        options: Mapping[str, Any],
        seed: int | None = None,
    ) -> Object:
        kit = GAMES[word(game, GAMES, "game")]
        seed = Random().getrandbits(48) if seed is None else seed
        defaults = [f"{'Bot' if bot else 'Player'} {seat}" for seat, bot in enumerate(bots)]
        start = kit.engine.new_game(len(bots), seed=seed, **options)
        self._table = kit.table()(kit, [start], terms_for(names, defaults), bots, seed)
        return self._scene()

    def _snapshot(self) -> Object:
        """All that `resume` takes. Its `record` is what the page saves as a file."""
        table = self.table
        return {
            "record": table.record(),
            "bots": table.bots,
            "seed": table.seed,
            "memory": table.memory(),
        }

    def _resume(self, record: Object, bots: Sequence[str], seed: int, memory: Object) -> Object:
        kit = GAMES[word(record["game"], GAMES, "game")]
        start, end = game_from_record(kit, record | {"steps": []}), game_from_record(kit, record)
        games = accumulate(end.actions, lambda game, action: game.apply(action), initial=start)
        terms = terms_for(record["setup"]["players"])
        self._table = table = kit.table()(kit, list(games), terms, bots, seed)
        for name in table.memory():
            setattr(table, name, memory[name])
        return self._scene()

    def _scene(self) -> Object:
        return self.table.scene(self._coordinates)

    def _look(self, coordinates: bool) -> Object:
        self._coordinates = coordinates
        return self._scene()

    def _click(self, choice: Json) -> Object:
        outcome = self.table.click(choice)
        # A refusal may name cells, so the board is labelled while it is shown.
        labelled = outcome.pop("names_cells", False) or self._coordinates
        return self.table.scene(labelled) | outcome

    def _advance(self, at_once: bool) -> Object:
        self.table.advance(at_once)
        return self._scene()

    def _open_log(
        self, name: str, data: str, quirks: Sequence[str], rulings: Mapping[str, str]
    ) -> Object:
        self._file = LogFile(name, base64.b64decode(data), quirks, rulings)
        return self._file.overview()

    def _show_record(self, index: int) -> Object:
        if self._file is None:
            raise BadInput("no log has been opened")
        return self._file.show(index)
