"""Finding the cause of a failure by playing again with one thing changed."""

import json
from bisect import bisect_left
from collections.abc import Sequence

from rainforest._engine.rulings import Readings
from rainforest._records.alternatives import as_ruling
from rainforest.conformance._connection import Connection
from rainforest.conformance._hello import Declaration
from rainforest.conformance._trial import Trial, Watcher, play
from rainforest_spec.wording import Phrase


def blame_history(trial: Trial, engine: Connection) -> None:
    """If a fresh engine gets it right, an earlier game is the cause."""
    engine.stop()
    if not play(trial.up_to_failure, engine).failure:
        trial.put_down_to_history()


def blame_refusal(trial: Trial, engine: Connection) -> None:
    """If the game goes right without its refused actions, one of them did lasting harm."""
    refused = [step for step in trial.refusals if step < trial.progress]

    def fails_with(count: int) -> bool:
        return bool(play(trial.up_to_failure.without(refused[count:]), engine).failure)

    if refused and not fails_with(0):
        step = refused[bisect_left(range(1, len(refused)), True, key=fails_with)]
        action, refusal = trial.refusals[step]
        trial.suspect(
            refusal.clause,
            Phrase(
                'It goes right if "{}" is not tried at step {}. That was rightly refused, '
                "but the refusal changed something.",
                action,
                step,
            ),
        )


def blame_views(trial: Trial, engine: Connection, watcher: Watcher) -> None:
    """If the game goes right with no view asked for, asking changed it."""
    assert trial.failure
    script = trial.up_to_failure
    # What an earlier game left behind may be the cause, so it has to pass after itself too, and
    # then to fail once more.
    if trial.error or any(play(script, engine).failure for _ in range(2)):
        return
    if play(script, engine, watch=watcher).failure:
        finding = "It goes right if no view is asked for, so giving a view changed something."
        trial.prove(trial.failure.clauses[0], finding)
        trial.in_views = True


def _hint(declared: Declaration, readings: Readings) -> str:
    named = " and ".join(f"{name}={reading}" for name, reading in readings.items())
    rulings = {name: [reading] for name, reading in readings.items()}
    entry = json.dumps({declared.plugin.rules.name: {"rulings": rulings}})
    return (
        f"The engine plays {named}, whatever it is asked to play. That reading conforms once it "
        f'is declared: put {entry[1:-1]} under "games" in the reply to hello.'
    )


def _affected(trial: Trial, readings: Readings) -> dict[str, str]:
    """Those of the readings that could change this trial."""
    sent = trial.script.setup["rulings"]
    return {n: r for n, r in readings.items() if n in trial.rulings_met and sent[n] != r}


def _improved_trials(
    trials: Sequence[Trial], engine: Connection, known: Readings, change: Readings
) -> dict[int, Trial] | None:
    """The trials that get further with one more reading changed. None if any gets less far."""
    better = {}
    for index in sorted(range(len(trials)), key=lambda at: len(trials[at].script.actions)):
        trial = trials[index]
        if _affected(trial, change):
            again = play(trial.script, engine, {**known, **change})
            if again.error or again.progress < trial.progress:
                return None
            if again.progress > trial.progress:
                better[index] = again
    return better


def _credible(found: Readings, trials: Sequence[Trial], replayed: Sequence[Trial]) -> set[str]:
    """A mistake can mimic a reading in a few games, but then failures like theirs are left over."""
    left_over = {clause for each in replayed if each.failure for clause in each.failure.clauses[:1]}
    return {
        name
        for trial, again in zip(trials, replayed, strict=True)
        if trial.failure and again is not trial
        for name, reading in _affected(trial, found).items()
        if left_over.isdisjoint(as_ruling(trial.failure, {name: reading}).clauses)
    }


def blame_readings(trials: Sequence[Trial], engine: Connection, declared: Declaration) -> None:
    """Look for readings that the engine plays without saying so: all trials have to bear it out."""
    trials = [trial for trial in trials if not (trial.error or trial.proven or trial.needs_history)]
    current, found = list(trials), dict[str, str]()
    for name, ruling in declared.plugin.rules.rulings.items():
        for reading in ruling.readings:
            change = {name: reading}
            suspects = any(trial.failure and _affected(trial, change) for trial in current)
            if suspects and (better := _improved_trials(current, engine, found, change)):
                found |= change
                current = [better.get(index, trial) for index, trial in enumerate(current)]
                break
    credible = _credible(found, trials, current)
    found = {name: reading for name, reading in found.items() if name in credible}
    for trial, again in zip(trials, current, strict=True):
        if trial.failure and again is not trial and (readings := _affected(trial, found)):
            trial.failure = as_ruling(trial.failure, readings)
            trial.hints, trial.proven = (_hint(declared, found),), True
