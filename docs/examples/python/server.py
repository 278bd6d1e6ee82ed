"""A server for one game of Costa Rica or Tropico. Connect `join` and `receive` to your sockets."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol

from rainforest import BadInput, Event, Game, costa_rica, tropico

Seat = int | None  # None is a spectator.


class GameModule(Protocol):
    def from_record(self, record: Mapping[str, Any]) -> Game: ...
    def action_from_json(self, value: object) -> object: ...
    def to_json(self, value: Any) -> dict[str, Any]: ...


MODULES: dict[str, GameModule] = {"costa-rica": costa_rica, "tropico": tropico}


class Server:
    def __init__(self, path: Path) -> None:
        """Load the game that is saved in this file. Every move saves it again."""
        record = json.loads(path.read_bytes())
        self.path, self.module = path, MODULES[record["game"]]
        self.game = self.module.from_record(record)

    def join(self, seat: Seat) -> str:
        """Return the message for a player who connects or reconnects."""
        return self.update(seat, self.game.history)

    def receive(self, seat: Seat, text: str | bytes) -> dict[Seat, str]:
        """Handle any message from a player, and return the message to send to each seat."""
        try:
            message = json.loads(text)
            if not isinstance(message, dict):
                raise BadInput("expected a JSON object")
            # The seat comes from the connection, so that nobody can act for another player.
            game = self.game.apply(self.module.action_from_json(message | {"player": seat}))
        except (ValueError, RecursionError) as error:  # BadInput and IllegalAction are ValueErrors.
            return {seat: json.dumps({"error": str(error)})}
        unfinished = self.path.with_name(self.path.name + ".part")
        unfinished.write_text(json.dumps(game.to_record()))
        unfinished.replace(self.path)
        self.game = game
        return {each: self.update(each, game.events) for each in [*range(game.players), None]}

    def update(self, seat: Seat, events: Iterable[Event]) -> str:
        """Return a message with a seat's view, its legal actions and these events."""
        legal = () if seat is None else self.game.legal_actions(seat)
        return json.dumps(
            {
                "view": self.module.to_json(self.game.view(seat)),
                "legal": [self.module.to_json(action) for action in legal],
                "events": [self.module.to_json(event) for event in events],
            }
        )
