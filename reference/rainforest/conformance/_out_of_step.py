"""Faults of the protocol that look like broken rules, as the reply belongs to another request."""

from collections.abc import Sequence

from rainforest._io.errors import BadInput
from rainforest._io.values import get
from rainforest._records.failure import state_entries
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._states import is_right
from rainforest.conformance._trial import Trial

_WAIT_SECONDS = 0.25
_WAITS = 3
_GAMES_TRIED_FOR_A_LAG = 3


class StrayLines:
    """Looks for a line that is left over after a failure.

    If the runner took a late or repeated line for a reply, the real reply is still to come. Waiting
    for it takes time, so after the first few failures one wait serves for all since the last.
    """

    def __init__(self, engine: Connection) -> None:
        self._engine, self._waits_left = engine, _WAITS
        self._unconfirmed: list[Trial] = []

    def look_after(self, trial: Trial) -> None:
        """Turn a trial's failure into an error, if it may come of a stray line."""
        if trial.error and trial.error.kind is Breach.EXTRA_LINE:
            self._condemn(trial.error)
        elif trial.failure and not trial.error:
            self._unconfirmed.append(trial)
            self._waits_left -= 1
            self.look(wait=self._waits_left >= 0)

    def look(self, wait: bool = True) -> None:
        """Look on behalf of all the failures since the last wait."""
        if not self._unconfirmed:
            return
        try:
            self._engine.expect_silence(_WAIT_SECONDS if wait else 0)
        except EngineError as error:
            self._condemn(error)
        if wait:
            self._unconfirmed.clear()

    def _condemn(self, error: EngineError) -> None:
        for trial in self._unconfirmed:
            trial.error = error
        self._unconfirmed.clear()
        self._waits_left = _WAITS


def _lags(trial: Trial, engine: Connection) -> bool:
    """Whether each action gets the state from before it, up to a failure and for one step more."""
    script = trial.script.up_to(int(trial.progress) + 2)
    plugin, log = script.plugin, script.open()
    engine.ask({"cmd": "new", "game": plugin.rules.name, "setup": script.setup})
    for value in script.actions:
        action = log.read_action(value)
        if action not in log.game.legal_actions():
            return False
        reply = engine.ask({"cmd": "act", "action": value})
        state = get(reply, "state", state_entries, plugin.records)
        if not (state and is_right(state, plugin, log)):
            return False
        log.apply(action)
    return True


def blame_lag(trials: Sequence[Trial], engine: Connection) -> None:
    """If most games go wrong, the engine may report its state before it plays the action."""
    failed = [each for each in trials if each.failure and not each.error and each.progress >= 0]
    if 2 * len(failed) <= len(trials):
        return
    going_on = [each for each in failed if each.progress + 1 < len(each.script.actions)]
    try:
        if not any(_lags(each, engine) for each in going_on[:_GAMES_TRIED_FOR_A_LAG]):
            return
    except (EngineError, BadInput):
        return
    cause = "replied with the state from before the action; it has to be the state after it"
    for trial in failed:
        trial.error = EngineError(Breach.BAD_REPLY, cause)
