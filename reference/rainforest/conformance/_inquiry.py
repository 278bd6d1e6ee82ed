"""A live engine, as a game's experiments see it."""

from collections.abc import Iterable
from typing import Any

from rainforest._engine.game import AnyGame
from rainforest._io.errors import BadInput
from rainforest._io.values import Object, get
from rainforest._records.diagnosis import Conclusion, Inconclusive, Mismatch, ReportedFields
from rainforest._records.failure import read_state, state_entries
from rainforest._records.log import Log
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._connection import Connection, EngineError
from rainforest.conformance._trial import Script, Trial


class Inquiry:
    """Experiments on one engine. They end for good once it has hung, since each hang is slow."""

    def __init__(self, plugin: SuitePlugin, engine: Connection) -> None:
        self._plugin, self._engine = plugin, engine
        self._log: Log[Any] | None = None
        self._has_hung = False

    def into(self, trial: Trial) -> Conclusion | None:
        """What experiments show of a trial that ended in a wrong state, if they show anything."""
        assert trial.failure
        if self._has_hung:
            return None
        log = trial.up_to_failure.played()
        wrong = [each.subject for each in trial.failure.differences]
        games, actions = [log.start, *(move.game for move in log.moves)], log.game.actions
        self._engine.note("*", "experiments")
        try:
            state = self.play(log.start, actions)
            found = {name: state[name] for name in state if name in trial.compared}
            return self._plugin.records.diagnosis.run_experiments(
                Mismatch(games, actions[-1], found, wrong), self
            )
        except (Inconclusive, BadInput):
            return None
        except EngineError as error:
            self._has_hung = error.slow
            return None

    def play(self, start: AnyGame, actions: Iterable[Any]) -> ReportedFields:
        """Its state after these actions of a new game."""
        script = Script.of_game(self._plugin, start, ())
        self._log = script.open()
        reply = self._ask({"cmd": "new", "game": self._plugin.rules.name, "setup": script.setup})
        return self._after(reply, actions)

    def play_on(self, actions: Iterable[Any]) -> ReportedFields:
        """Its state after these further actions."""
        return self._after({}, actions)

    def _after(self, reply: Object, actions: Iterable[Any]) -> ReportedFields:
        assert self._log
        for action in actions:
            reply = self._ask({"cmd": "act", "action": self._plugin.rules.to_json(action)})
        records = self._plugin.records
        return read_state(get(reply, "state", state_entries, records), records, self._log)

    def _ask(self, request: Object) -> Object:
        reply = self._engine.ask(request)
        if reply.get("ok") is not True:
            raise Inconclusive
        return reply
