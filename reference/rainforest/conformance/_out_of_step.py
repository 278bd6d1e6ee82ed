"""Faults of the protocol that look like broken rules, as the reply belongs to another request."""

from collections.abc import Sequence

from rainforest._core.errors import BadInput
from rainforest._core.values import get
from rainforest._records.failure import state_entries
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._states import is_right
from rainforest.conformance._trial import Script, Trial

_WAIT_SECONDS = 0.25
_WAITS = 3
_FEWEST_TO_SHOW_A_LAG = 3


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


def _lags(script: Script, engine: Connection) -> bool:
    """Whether each of the first two actions gets the state from before it."""
    kit, log = script.kit, script.open()
    engine.ask({"cmd": "new", "game": kit.name, "setup": script.setup})
    for value in script.actions[:2]:
        action = log.read_action(value)
        if action not in log.game.legal_actions():
            return False
        state = get(engine.ask({"cmd": "act", "action": value}), "state", state_entries, kit)
        if not (state and is_right(state, kit, log)):
            return False
        log.apply(action)
    return True


def blame_lag(trials: Sequence[Trial], engine: Connection) -> None:
    """If no game gets past its first move, the engine may report its state before it plays."""
    moved = [trial for trial in trials if len(trial.script.actions) > len(trial.refusals)]
    failed = [trial for trial in moved if trial.progress == len(trial.refusals) and not trial.error]
    if len(failed) < _FEWEST_TO_SHOW_A_LAG or any(not trial.failure for trial in moved):
        return
    plain = [each.script for each in failed if each.progress == 0 and each.script.actions[1:]]
    try:
        if not any(_lags(script, engine) for script in plain[:_FEWEST_TO_SHOW_A_LAG]):
            return
    except (EngineError, BadInput):
        return
    cause = "replied with the state from before the action; it has to be the state after it"
    for trial in moved:
        trial.error = trial.error or EngineError(Breach.BAD_REPLY, cause)
