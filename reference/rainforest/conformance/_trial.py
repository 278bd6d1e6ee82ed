"""Playing one script on an engine and on the reference, side by side."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import Factory, define, evolve, frozen

from rainforest._core.errors import BadInput, IllegalSetup, RuleError
from rainforest._core.game import FORMAT, AnyGame
from rainforest._core.kit import Kit
from rainforest._core.log import Log, Options
from rainforest._core.rulings import Readings
from rainforest._core.state_fields import state_json
from rainforest._core.values import Json, Object, boolean, fields, get
from rainforest._records.failure import (
    Failure,
    compare,
    failure,
    read_state,
    wrongly_accepted,
    wrongly_refused,
)
from rainforest._records.judge import refusal_of
from rainforest._records.tally import Tally
from rainforest.conformance._connection import Connection, EngineError

_REPLY_FIELDS = frozenset({"ok", "state", "reason"})


@frozen
class Script:
    """A setup and actions, as JSON. Which of them are legal is for the reference to say."""

    kit: Kit
    setup: Object
    actions: tuple[Object, ...]

    @classmethod
    def of_game(cls, kit: Kit, start: AnyGame, actions: Iterable[Any]) -> "Script":
        """A script from the reference's own values."""
        return cls(kit, start._setup_json(), tuple(map(kit.write_action, actions)))

    @classmethod
    def of_record(cls, kit: Kit, record: Object) -> "Script":
        """A script from a record that has every field spelt out."""
        actions = tuple(step["action"] for step in record.get("steps", ()))
        return cls(kit, record["setup"], actions)

    def open(self, overrides: Readings | None = None) -> Log[Any]:
        """The reference at the start of the script."""
        return self.kit.open_log(self.setup, [], Options(overrides=overrides or {}, literal=True))

    def record(self) -> Object:
        """The script as a record, with all that the rules expect filled in."""
        log, kit = self.open(), self.kit
        start, steps = state_json(kit.fields, log.game), []
        for value in self.actions:
            action = log.read_action(value)
            if not (refusal := refusal_of(log.game, action)):
                log.apply(action)
            refused = {"refused": True} if refusal else {}
            steps.append({"action": value, **refused, "expect": state_json(kit.fields, log.game)})
        return {
            "format": FORMAT,
            "game": kit.name,
            "setup": self.setup,
            "start": start,
            "steps": steps,
        }


@define
class Trial:
    """How an engine did on a script.

    Attributes:
        failure: The broken rule. With an `error`, the place in the game where that came.
        refusals: By step, each action that was rightly refused, and why.
        rulings_met: The rulings whose reading can have mattered.
        proven: Whether the failure's first clause was established by experiment.
        needs_history: Whether it fails only after earlier games.
        rank: Where its cause comes among those of the run; the best attested is 0.
        last_state: The engine's latest state, as it was sent and as it was read.
    """

    script: Script
    failure: Failure | None = None
    error: EngineError | None = None
    tally: Tally = Factory(Tally)
    compared: set[str] = Factory(set)
    refusals: dict[int, tuple[Any, RuleError]] = Factory(dict)
    rulings_met: frozenset[str] = frozenset()
    hints: tuple[str, ...] = ()
    proven: bool = False
    needs_history: bool = False
    rank: int = 0
    last_state: tuple[Object, dict[str, Any]] = Factory(lambda: ({}, {}))

    @property
    def progress(self) -> float:
        """How far it went right: the step of its failure, or infinity."""
        if not self.failure:
            return float("inf")
        return -1 if self.failure.step is None else self.failure.step

    def prove(self, clause: str, finding: str) -> None:
        """Put first a clause that an experiment has shown to be the one."""
        assert self.failure
        clauses = tuple(dict.fromkeys((clause, *self.failure.clauses)))
        self.failure = evolve(
            self.failure, clauses=clauses, message=f"{self.failure.message} {finding}"
        )
        self.proven = True

    def suspect(self, clause: str, finding: str) -> None:
        """Add what an experiment found about how a rule came to be broken, and a clause for it."""
        assert self.failure
        first, *others = self.failure.clauses
        lead = (clause, first) if self.failure.step is None else (first, clause)
        clauses = tuple(dict.fromkeys((*lead, *others)))
        message = f"{self.failure.message} {finding}"
        self.failure = evolve(self.failure, clauses=clauses, message=message)


Watcher = Callable[[Log[Any]], None]
"""Is called after the start and after each step, once the state has been found right."""


def _ask(engine: Connection, request: Object) -> tuple[bool, Object]:
    reply = fields(engine.ask(request), _REPLY_FIELDS)
    return get(reply, "ok", boolean), reply


def _read_state(value: Json, trial: Trial, log: Log[Any]) -> dict[str, Any]:
    """Most lists are as they were a step ago, and reading them again would be most of the work."""
    kit = trial.script.kit
    state = fields(value, frozenset(kit.fields))
    before, was_read = trial.last_state
    kept = {
        name: was_read[name]
        for name, entry in state.items()
        if name != "legal" and isinstance(entry, list) and entry == before.get(name)
    }
    found = kept | read_state(kit, log, {name: state[name] for name in state.keys() - kept})
    trial.last_state = state, found
    return {name: found[name] for name in kit.fields if name in found}


def _compare(trial: Trial, log: Log[Any], step: int | None, reply: Object) -> Failure | None:
    kit = trial.script.kit
    found = get(reply, "state", _read_state, trial, log)
    for name in ("over", "legal", *(("scores", "winners") if found.get("over") else ())):
        if name not in found:
            raise BadInput(f'the required field "{name}" is missing', "state")
    trial.compared.update(found)
    return compare(kit, log, step, found, trial.refusals.get(-1 if step is None else step))


def _with_reason(fault: Failure, reply: Object) -> Failure:
    if "reason" not in reply:
        return fault
    return evolve(fault, message=f"{fault.message} The engine says: {str(reply['reason'])[:200]}")


def _act(trial: Trial, engine: Connection, log: Log[Any], value: Object) -> Failure | None:
    action = log.read_action(value)
    kit, refusal = trial.script.kit, refusal_of(log.game, action)
    if refusal and refusal.clause in kit.testing.left_open:
        return None
    accepted, reply = _ask(engine, {"cmd": "act", "action": value})
    if refusal and accepted:
        return wrongly_accepted(log, log.step, str(action), refusal)
    if refusal:
        trial.refusals[log.step] = (action, refusal)
    elif accepted:
        log.apply(action)
    else:
        return _with_reason(wrongly_refused(kit, log, log.step, action), reply)
    return _compare(trial, log, log.step, reply)


def _where_it_broke(script: Script, log: Log[Any], step: int | None, played: bool) -> Failure:
    """The clauses that the engine should have been applying when it stopped making sense."""
    if step is not None and not played:
        action = log.read_action(script.actions[step])
        if refusal := refusal_of(log.game, action):
            return failure(log, step, [refusal.clause], "")
        log.apply(action)
    return failure(log, step, script.kit.testing.at_stake(log.game), "")


def _follow(trial: Trial, engine: Connection, log: Log[Any], watch: Watcher | None) -> None:
    script, step = trial.script, None
    try:
        try:
            accepted, reply = _ask(engine, _new(script))
            if not accepted:
                trial.failure = _with_reason(wrongly_refused(script.kit, log, None, None), reply)
                return
            trial.failure = _compare(trial, log, None, reply)
            for index, value in enumerate((*script.actions, None)):
                if watch and not trial.failure:
                    watch(log)
                if trial.failure or value is None:
                    return
                step = log.step = index
                trial.failure = _act(trial, engine, log, value)
        except BadInput as error:
            raise engine.broken(f"sent a reply that cannot be read: {error}") from None
    except EngineError as error:
        played = step in trial.refusals or bool(log.moves and log.moves[-1].step == step)
        trial.error, trial.failure = error, _where_it_broke(script, log, step, played)


def _new(script: Script) -> Object:
    return {"cmd": "new", "game": script.kit.name, "setup": script.setup}


def _forbidden(trial: Trial, engine: Connection, refusal: IllegalSetup) -> None:
    try:
        try:
            accepted, _ = _ask(engine, _new(trial.script))
        except BadInput as error:
            raise engine.broken(f"sent a reply that cannot be read: {error}") from None
    except EngineError as error:
        trial.error, trial.failure = error, failure(None, None, [refusal.clause], "")
    else:
        trial.failure = wrongly_accepted(None, None, "this setup", refusal) if accepted else None
        trial.tally.clauses[refusal.clause] += 1


def play(
    script: Script,
    engine: Connection,
    overrides: Readings | None = None,
    watch: Watcher | None = None,
) -> Trial:
    """Play a script. With `overrides`, the reference plays other readings than those it sends."""
    trial, kit = Trial(script), script.kit
    try:
        log = script.open(overrides)
    except IllegalSetup as refusal:
        _forbidden(trial, engine, refusal)
        return trial
    _follow(trial, engine, log, watch)
    trial.tally.add(kit, [log.start, *(move.game for move in log.moves)])
    trial.tally.clauses.update(refusal.clause for _, refusal in trial.refusals.values())
    trial.rulings_met = frozenset(kit.rulings_met(log.game, set(trial.tally.clauses)))
    return trial
