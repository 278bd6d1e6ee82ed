"""Shrinking the games in which a run's failures showed, and saving them as records."""

import json
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from attrs import evolve, frozen

from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file
from rainforest._records.failure import Evidence
from rainforest.conformance._cases import Case
from rainforest.conformance._experiments import blame_refusal
from rainforest.conformance._session import Outcome, Session
from rainforest.conformance._shrink import shrink
from rainforest.conformance._trial import Script, Trial

_MOST_SAVED = 3


@frozen
class Saving:
    """Where failures are saved, if anywhere, and the most time to spend on shrinking them."""

    folder: Path | None
    seconds: float


@frozen
class Saved:
    """A game's file, if it has one, and if it was shrunk, how the engine did on what is left."""

    path: str
    shrunk: Outcome | None


def _save(id: str, script: Script, folder: Path) -> Path:
    """Write a record under a name that is free, or that already holds the very same."""
    text = json.dumps(script.record()) + "\n"
    name = re.sub(r"[^\w.-]+", "-", id).lstrip(".-")  # A record's id has its path in it.
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{name}.json" if number == 1 else f"{name}-{number}.json")
            if not path.exists():
                with new_file(path) as stream:
                    stream.write(text)
            if path.is_file() and path.read_bytes() == text.encode():
                break
    except OSError as error:
        raise BadInput(f"cannot be written to: {error.strerror}", place=str(folder)) from None
    return path


def _best_of_each_cause(session: Session, wanted: Callable[[Case], bool]) -> list[int]:
    """The places of the outcomes that a report tells in full, the best attested cause first."""
    failed = []
    for at, outcome in enumerate(session.outcomes):
        trial = outcome.trial
        if trial and trial.error and trial.error.slow and trial.progress < 0:
            continue  # An engine that was slow to start has not failed in any game.
        # A record has no place for a view, so it could not show such a failure again.
        if trial and (fault := trial.failure) and not trial.in_views and wanted(outcome.case):
            failed.append((trial.rank, fault.evidence, trial.progress, at, fault.clauses[0]))
    causes: dict[str, int] = {}
    for *_, at, clause in sorted(failed):
        causes.setdefault(clause, at)
    return list(causes.values())[:_MOST_SAVED]


def _can_shrink(case: Case, trial: Trial) -> bool:
    has_one_point = bool(case.clauses)  # Then it is short, and its title says what it shows.
    is_slow = bool(trial.error and trial.error.slow)
    return trial.progress >= 0 and not (has_one_point or trial.needs_history or is_slow)


def _shrunk(outcome: Outcome, session: Session, seconds: float) -> Outcome | None:
    """The same failure in a shorter game, if one is found."""
    case, trial = outcome.case, outcome.trial
    assert trial
    assert trial.failure
    if not _can_shrink(case, trial):
        return None
    session.engine.note("*", f"shrinking {case.id}")
    whole = evolve(trial)  # Shrinking cuts the script of what it is given.
    if (small := shrink(whole, session.engine, seconds)) is whole:
        return None
    if not small.error:
        blame_refusal(small, session.engine)
    assert small.failure
    fault = evolve(small.failure.led_by(trial.failure.clauses[0]), evidence=Evidence.SHRUNK)
    before, after = int(trial.progress) + 1, len(small.script.actions)
    how = f"from {before} actions to {after}"
    if after == before:
        how = f"to {small.script.setup['players']} players"
    title = "; ".join(filter(None, (case.title, f"shrunk {how}")))
    trial = evolve(trial, script=small.script, failure=fault, error=small.error)
    return evolve(outcome, case=evolve(case, title=title), trial=trial)


def shrink_and_save(
    session: Session, saving: Saving, wanted: Callable[[Case], bool] = lambda case: True
) -> dict[int, Saved]:
    """Save the best game of each of the first few causes. The keys are their outcomes' places."""
    saved, chosen, notes = {}, _best_of_each_cause(session, wanted), session.summary.notes
    for at in chosen:
        outcome = session.outcomes[at]
        shrunk = _shrunk(outcome, session, saving.seconds / len(chosen))
        trial = (shrunk or outcome).trial
        assert trial
        saved[at] = Saved("", shrunk)
        if saving.folder:
            try:
                path = _save(outcome.case.id, trial.up_to_failure, saving.folder)
            except BadInput as error:
                notes.append(f"A failing game could not be saved. {error}")
            else:
                notes.append(f"Saved {path}; `rainforest replay` tells it.")
                saved[at] = Saved(str(path), shrunk)
    return saved
