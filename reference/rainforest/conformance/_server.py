"""This module puts the reference engine behind the protocol, as `rainforest engine` runs it."""

from collections.abc import Iterator
from typing import IO

from rainforest._engine.game import AnyGame
from rainforest._games import GAMES
from rainforest._io import strict_json
from rainforest._io.errors import BadInput, RuleError
from rainforest._io.values import Json, Object, get, integer, mapping, word
from rainforest._records.log import Log, Options
from rainforest._records.state_fields import state_json
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._protocol import switches_of
from rainforest.conformance._transport import LINE_TOO_LONG, MAX_LINE, PROTOCOL


def _declare_everything(plugin: SuitePlugin) -> Object:
    """Return a game's entry for the `hello` reply, claiming every optional feature and reading."""
    rulings = {name: list(ruling.readings) for name, ruling in plugin.rules.rulings.items()}
    return {**dict.fromkeys(switches_of(plugin), True), "rulings": rulings}


class Server:
    """The reference engine as a function from a request to its reply. It holds one game."""

    def __init__(self) -> None:
        self._playing: tuple[SuitePlugin, Log[AnyGame]] | None = None

    def __call__(self, request: Json) -> Object:
        """Return the reply to one request. A malformed request gets an `error` reply."""
        commands = {"hello": self._hello, "new": self._new, "act": self._act, "view": self._view}
        try:
            return commands[get(mapping(request), "cmd", word, commands, "command")](request)
        except BadInput as error:
            return {"error": str(error)}

    def serve(self, stream: IO[bytes]) -> Iterator[Object]:
        """Read requests from a stream, one on each line, and yield the reply to each."""
        while line := stream.readline(MAX_LINE + 2):
            if len(line.rstrip(b"\r\n")) > MAX_LINE:
                yield {"error": f"the line is {LINE_TOO_LONG}"}
                while line and not line.endswith(b"\n"):
                    line = stream.readline(MAX_LINE)
            elif line.strip():
                try:
                    yield self(strict_json.parse(line.decode("utf-8-sig", "replace")))
                except BadInput as error:
                    yield {"error": str(error)}

    def _current_game(self) -> tuple[SuitePlugin, Log[AnyGame]]:
        """Return the plugin and log of the game in progress. Raise `BadInput` if there is none."""
        if not self._playing:
            raise BadInput('there is no game; send "new" first')
        return self._playing

    def _hello(self, _: Object) -> Object:
        """Return the reply to `hello`, which claims every game, optional feature and reading."""
        games = {name: _declare_everything(plugin) for name, plugin in GAMES.items()}
        return {"protocol": PROTOCOL, "name": "rainforest reference", "games": games}

    def _new(self, request: Object) -> Object:
        """Start the game that a `new` request sets up, and return the reply."""
        self._playing = None
        plugin = GAMES[get(request, "game", word, GAMES, "game")]
        try:
            log = plugin.records.open(get(request, "setup", mapping), [], Options(literal=True))
        except RuleError as refusal:
            return {"ok": False, "reason": str(refusal)}
        if log.unknown:
            raise BadInput("an engine needs the whole deal, and this is only part of it", "setup")
        self._playing = plugin, log
        return {"ok": True, "state": state_json(plugin.records.fields, log.game)}

    def _act(self, request: Object) -> Object:
        """Try the action of an `act` request in the current game, and return the reply."""
        plugin, log = self._current_game()
        outcome: Object = {"ok": True}
        try:
            log.game = log.game.apply(get(request, "action", log.read_action))
        except RuleError as refusal:
            outcome = {"ok": False, "reason": str(refusal)}
        return outcome | {"state": state_json(plugin.records.fields, log.game)}

    def _view(self, request: Object) -> Object:
        """Return the reply to a `view` request, which has what one player can see."""
        plugin, log = self._current_game()
        player = get(request, "player", integer)
        if player not in range(log.game.players):
            raise BadInput(f"there is no player {player}", "player")
        return {"ok": True, "view": plugin.view_to_json(log.game.view(player))}
