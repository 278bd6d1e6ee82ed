"""This module finds out why cases failed.

Every failed result comes with a `Finding` that holds its symptoms. Each step in `_STEPS` looks at
the failures of one game, often by playing more games on the engine, and returns a better finding
for each failure that it can explain. The last step settles which clause is named first.
"""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._engine.rulings import Readings
from rainforest._io.errors import BadInput
from rainforest._io.values import Object, get, shown
from rainforest._records.diagnosis import Conclusion, Inconclusive, Mismatch, ReportedFields
from rainforest._records.failure import Difference, read_state, state_entries
from rainforest._records.log import Log
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._play import Cause, Finding, PlayResult, Script, play
from rainforest.conformance._protocol import Hello
from rainforest.conformance._replies import is_state_right
from rainforest.conformance._run import CaseRun
from rainforest.conformance._transport import Connection, ErrorKind, ProtocolError
from rainforest.conformance._views import are_views_one_move_late
from rainforest.conformance._weigh import weigh
from rainforest_spec.wording import Phrase, listed

Findings = Mapping[str, Finding]
"""A finding for each of some failed cases, by the case's id."""

_GAMES_TRIED_FOR_A_LATE_STATE = 3
_MOST_WASTED_RESTARTS = 4


@frozen
class _CasesOfGame:
    """What a diagnostic step is given: one game's played cases, and the engine to replay on."""

    plugin: SuitePlugin
    engine: Connection
    played: Sequence[CaseRun]

    def failures(self, *causes: Cause) -> Iterator[tuple[str, PlayResult, Finding]]:
        """Yield (case id, result, finding) for each failed case now put down to one of `causes`.

        Protocol errors are left out.
        """
        for run in self.played:
            finding = run.finding
            if finding and not finding.error and finding.cause in causes:
                yield run.case.id, run.result, finding


def _as_bad_reply(finding: Finding, cause: str) -> Finding:
    """Return a copy of the finding, marked as a protocol error with `cause` as its message."""
    return evolve(finding, error=ProtocolError(ErrorKind.BAD_REPLY, cause))


def _is_state_one_move_late(result: PlayResult, engine: Connection) -> bool:
    """Return True if the engine answers each action with the state from before that action.

    The failed game is replayed on the engine, up to one step past its failure.
    """
    script, plugin = result.script.up_to(int(result.progress) + 2), result.script.plugin.records
    log = script.open()
    engine.ask({"cmd": "new", "game": plugin.rules.name, "setup": script.setup})
    for value in script.actions:
        if (action := log.read_action(value)) not in log.game.legal_actions():
            return False
        state = get(engine.ask({"cmd": "act", "action": value}), "state", state_entries, plugin)
        if not (state and is_state_right(state, plugin, log)):
            return False
        log.apply(action)
    return True


def _find_late_states(game: _CasesOfGame) -> Findings:
    """Return findings by case id if the engine replies with the state from before each action.

    This is tested by replay, and only if most games failed. Otherwise the result is empty.
    """
    failed = [each for each in game.failures(*Cause) if each[1].progress >= 0]
    if 2 * len(failed) <= len(game.played):
        return {}
    cut_short = [each for _, each, _ in failed if each.progress + 1 < len(each.script.actions)]
    tried = cut_short[:_GAMES_TRIED_FOR_A_LATE_STATE]
    try:
        if not any(_is_state_one_move_late(result, game.engine) for result in tried):
            return {}
    except (ProtocolError, BadInput):
        return {}
    cause = "replied with the state from before the action; it has to be the state after it"
    return {id: _as_bad_reply(finding, cause) for id, _, finding in failed}


def _find_untracked_fields(game: _CasesOfGame) -> Findings:
    """Return, by case id, a finding for each failure due only to fields that are never filled in.

    These are optional fields of the state that the engine sent empty throughout the run.
    """
    tracked = {"legal", "winners"}.union(*(run.result.fields.not_empty for run in game.played))
    found = {}
    for id, result, finding in game.failures(Cause.UNKNOWN):
        wrong = [each.subject for each in finding.failure.differences]
        if tracked.isdisjoint(wrong) and all(result.last_state.get(n) in ([], {}) for n in wrong):
            found[id] = _as_bad_reply(
                finding,
                f"sent {listed(map(shown, wrong))} empty in every state, although the rules give "
                "entries here; fill the field in, or leave it out if the engine does not track it",
            )
    return found


def _find_late_views(game: _CasesOfGame) -> Findings:
    """Return findings for failed view checks if the engine's views lag one move, or else {}."""
    failed = [run for run in game.played if run.finding and run.finding.cause is Cause.VIEW]
    scripts = sorted((run.result.script for run in failed), key=lambda s: s.setup["players"])
    if not (scripts and are_views_one_move_late(scripts[0], game.engine)):
        return {}
    message = (
        "The engine's views are one move out of date. Build a view after the last action has been "
        "played, and do not keep it for a later request."
    )
    late = Difference("views", "the game as it is now", "the game before the last action")
    found, clauses = {}, (game.plugin.view_clause,)
    for run in failed:
        assert run.finding
        new = evolve(run.finding.failure, clauses=clauses, message=message, differences=(late,))
        found[run.case.id] = Finding(new, Cause.VIEW)
    return found


def _find_earlier_games(game: _CasesOfGame) -> Findings:
    """Return, by case id, a finding for each failure that vanishes on a restarted engine.

    Such a failure is blamed on something that an earlier game left behind.
    """
    found, wasted = {}, 0
    for id, result, finding in game.failures(Cause.UNKNOWN):
        # A start can be slow, so only a few are spent on a suspicion that is not borne out.
        if not game.engine.can_restart or wasted == _MOST_WASTED_RESTARTS:
            break
        if result.is_after_other_games:
            game.engine.stop()
            if play(result.up_to_failure, game.engine).failure:
                wasted += 1
                continue
            why = "A fresh engine gets this right, so an earlier game left something behind."
            found[id] = finding.traced_to(Cause.EARLIER_GAME, why, game.plugin.start_clause)
    return found


def find_harmful_refusal(result: PlayResult, engine: Connection) -> Finding | None:
    """Return a finding that names a refused action which corrupted the engine's game, or None.

    The failed game is replayed without its refused actions, to see whether it then passes.
    """
    refused = [step for step in result.refusals if step < result.progress]

    def fails_with_first(count: int) -> bool:
        return bool(play(result.up_to_failure.without(refused[count:]), engine).failure)

    if not (result.finding and refused) or result.error or fails_with_first(0):
        return None
    step = refused[bisect_left(range(1, len(refused)), True, key=fails_with_first)]
    action, refusal = result.refusals[step]
    why = Phrase(
        'The game goes right if "{}" is not tried at step {}. That action was rightly refused, '
        "but the refusal changed something.",
        action,
        step,
    )
    return result.finding.traced_to(Cause.REFUSED_ACTION, why, refusal.clause)


def _find_harmful_refusals(game: _CasesOfGame) -> Findings:
    """Return, by case id, a finding for each failed game that passes without illegal actions."""
    return {
        id: finding
        for id, result, _ in game.failures(Cause.UNKNOWN)
        if (finding := find_harmful_refusal(result, game.engine))
    }


def _relevant_readings(readings: Readings, result: PlayResult) -> dict[str, str]:
    """Return those of the readings of ambiguous rules that could have changed this game.

    Such a reading differs from the one sent to the engine, and its rule came up in the game.
    """
    sent = result.script.setup["rulings"]
    return {n: r for n, r in readings.items() if n in result.rulings_met and sent[n] != r}


def _replay_with_reading(
    results: Mapping[str, PlayResult], engine: Connection, known: Readings, change: Readings
) -> dict[str, PlayResult]:
    """Replay games with the reference reading one more rule differently, to see if that helps.

    The reference plays the readings in `known` and `change`. The result has, by case id, each game
    that now gets further. It is empty if any game gets less far or has a protocol error, since the
    engine then does not play that reading.
    """
    better = {}
    for id, result in sorted(results.items(), key=lambda item: len(item[1].script.actions)):
        if _relevant_readings(change, result):
            again = play(result.script, engine, {**known, **change})
            if again.error or again.progress < result.progress:
                return {}
            if again.progress > result.progress:
                better[id] = again
    return better


def _find_undeclared_readings(game: _CasesOfGame) -> Findings:
    """Return, by case id, findings for failures due to a reading that the engine did not declare.

    A reading is one way to settle an ambiguous rule. It is blamed only if the whole run fits it.
    """
    failed = {id: each for id, _, each in game.failures(Cause.UNKNOWN, Cause.REFUSED_ACTION)}
    before = {
        r.case.id: r.result for r in game.played if r.case.id in failed or not r.result.failure
    }
    after, readings = before, dict[str, str]()
    for name, ruling in game.plugin.rules.rulings.items():
        for change in ({name: reading} for reading in ruling.readings):
            may_help = any(
                each.failure and _relevant_readings(change, each) for each in after.values()
            )
            if may_help and (better := _replay_with_reading(after, game.engine, readings, change)):
                after, readings = after | better, readings | change
                break
    improved = [id for id in failed if after[id] is not before[id]]
    # A mistake can mimic a reading in a few games, but then similar failures are left over.
    left_over = {each.failure.clauses[0] for each in after.values() if each.failure}
    readings = {
        name: reading
        for id in improved
        for name, reading in _relevant_readings(readings, before[id]).items()
        if left_over.isdisjoint(failed[id].failure.as_ruling({name: reading}).clauses)
    }
    named = " and ".join(f"{name}={reading}" for name, reading in readings.items())
    entry = {game.plugin.rules.name: {"rulings": {name: [r] for name, r in readings.items()}}}
    hint = (
        f"The engine plays {named}, whatever it is asked to play. That reading conforms once it "
        f'is declared: put {json.dumps(entry)[1:-1]} under "games" in the reply to hello.'
    )
    return {
        id: Finding(failed[id].failure.as_ruling(relevant), Cause.READING, hint=hint)
        for id in improved
        if (relevant := _relevant_readings(readings, before[id]))
    }


class _GameExperiments:
    """Runs a game's own experiments on an engine, as the `EngineUnderTest` that they play on."""

    def __init__(self, plugin: SuitePlugin, engine: Connection) -> None:
        self._plugin, self._engine = plugin, engine
        self._log: Log[AnyGame] | None = None
        self._has_hung = False  # Each hang costs a whole timeout, so the first one is the last.

    def examine(self, result: PlayResult) -> Conclusion | None:
        """Play extra games on the engine to learn why a state was wrong, and return the conclusion.

        Return None if the games settle nothing.
        """
        if self._has_hung or not result.failure:
            return None
        log = result.up_to_failure.played()
        wrong = [each.subject for each in result.failure.differences]
        actions = log.game.actions
        self._engine.log("*", "experiments")
        try:
            state = self.play(log.start, actions)
            found = {name: state[name] for name in state if name in result.fields.compared}
            mismatch = Mismatch(log.positions, actions[-1], found, wrong)
            return self._plugin.records.diagnosis.run_experiments(mismatch, self)
        except (Inconclusive, BadInput):
            return None
        except ProtocolError as error:
            self._has_hung = error.is_timeout
            return None

    def play(self, start: AnyGame, actions: Iterable[AnyAction]) -> ReportedFields:
        """Start a new game on the engine, play the actions, and return the engine's state."""
        script = Script.of_game(self._plugin, start, ())
        self._log = script.open()
        reply = self._ask({"cmd": "new", "game": self._plugin.rules.name, "setup": script.setup})
        return self._state_after(actions, reply)

    def play_on(self, actions: Iterable[AnyAction]) -> ReportedFields:
        """Play more actions in the engine's current game, and return the engine's state."""
        return self._state_after(actions, {})

    def _state_after(self, actions: Iterable[AnyAction], reply: Object) -> ReportedFields:
        """Send the actions to the engine, and return the state in its last reply.

        If there are no actions, return the state in `reply`.
        """
        assert self._log
        for action in actions:
            reply = self._ask({"cmd": "act", "action": self._plugin.rules.to_json(action)})
        plugin = self._plugin.records
        return read_state(get(reply, "state", state_entries, plugin), plugin, self._log)

    def _ask(self, request: Object) -> Object:
        """Return the reply to a request. Raise `Inconclusive` if the engine refuses the request."""
        reply = self._engine.ask(request)
        if reply.get("ok") is not True:
            raise Inconclusive
        return reply


def _weigh_failures(game: _CasesOfGame) -> Findings:
    """Return, by case id, findings that blame the rule clauses which best explain all failures."""
    return weigh(game.played, _GameExperiments(game.plugin, game.engine).examine)


_STEPS: Sequence[Callable[[_CasesOfGame], Findings]] = (
    _find_late_states,
    _find_untracked_fields,
    _find_late_views,
    _find_earlier_games,
    _find_harmful_refusals,
    _find_undeclared_readings,
    _weigh_failures,
)


def describe_crash(what: str, crash: Exception) -> str:
    """Return a report note saying that the stage `what` crashed, but the failures still stand."""
    return (
        f"{what} stopped at a bug in rainforest ({type(crash).__name__}: {crash}). "
        "The failures above are real, but may be less well explained."
    )


def diagnose(
    played: Sequence[CaseRun], engine: Connection, hello: Hello
) -> tuple[list[CaseRun], list[str]]:
    """Find the likely cause of each failed case, replaying games on the engine as needed.

    Return the runs with those explanations added, and a note for each diagnostic step that crashed.
    """
    runs, notes = {run.case.id: run for run in played}, []
    for declared in hello.games.values():
        ids = [run.case.id for run in played if run.case.plugin is declared.plugin]
        if not any(runs[id].finding for id in ids):
            continue
        engine.log("*", "experiments on the failures")
        for step in _STEPS:
            try:
                found = step(_CasesOfGame(declared.plugin, engine, [runs[id] for id in ids]))
                runs |= {id: evolve(runs[id], refined_finding=each) for id, each in found.items()}
            except Exception as crash:  # A failure that cannot be explained is still reported.
                notes.append(describe_crash("A step of the diagnosis", crash))
    return list(runs.values()), notes
