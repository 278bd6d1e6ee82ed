"""The run behind `rainforest fuzz`: random games against the reference."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve, frozen

from rainforest._core.circumstances import Walk
from rainforest._core.errors import BadInput
from rainforest._core.kit import Kit
from rainforest._core.safe_output import new_file
from rainforest._records.failure import Evidence
from rainforest._records.result import Result, Summary
from rainforest.conformance._cases import Case
from rainforest.conformance._connection import Connection
from rainforest.conformance._generate import Probed, bot_game, probes_of_every_kind, seatings
from rainforest.conformance._hello import Declaration
from rainforest.conformance._session import Outcome, Session, counted_in, open_session
from rainforest.conformance._shrink import shrink
from rainforest.conformance._trial import Script, Trial
from rainforest.conformance._views import twin_test

_ODD_DEAL_SHARE = 0.4
_ILLEGAL_GAME_SHARE = 0.2
_VIEWED_GAME_SHARE = 0.2
_VIEWED_MOMENTS = 3
_MOST_SHRUNK = 3


@frozen
class Plan:
    """What to fuzz, and any folder to save it in. `boxes` has users' components, by game."""

    kits: Sequence[Kit]
    games: int
    seed: int
    boxes: Mapping[str, Any]
    out: Path | None
    shrink_seconds: float
    fail_fast: bool = False


def _random_game(id: str, plan: Plan, engine: Connection, declared: Declaration) -> Trial:
    rng, kit = Random(id), declared.kit
    players, variant = rng.choice([s for s in seatings(kit) if not declared.lacks(s[1])])
    box = plan.boxes.get(kit.name)
    if box is None and rng.random() < _ODD_DEAL_SHARE:
        box = kit.testing.odd_components(rng, declared.features)
    start = kit.engine.new_game(
        players,
        seed=rng.getrandbits(32),
        components=box,
        rulings=declared.any_readings(rng),
        **kit.testing.odd_options(players, rng),
        **variant,
    )
    situations = [case.name for case in kit.testing.situations]
    walk = Walk.of(kit, bot_game(kit, start, rng), (players, variant), situations)
    probes = probes_of_every_kind(walk, rng) if rng.random() < _ILLEGAL_GAME_SHARE else {}
    trial = Probed(walk, probes).play(engine)
    if declared.views and not trial.failure and rng.random() < _VIEWED_GAME_SHARE:
        # Both the first moment of each rare kind and any moment at all should have their chance.
        moments = rng.choices(walk.first_moments(), k=_VIEWED_MOMENTS)
        moments += rng.choices(range(len(walk.games)), k=_VIEWED_MOMENTS)
        viewed = twin_test(walk, sorted(set(moments)), rng, engine)
        if viewed.failure:
            return viewed
        trial.tally.circumstances |= viewed.tally.circumstances
    return trial


def _save(id: str, script: Script, folder: Path) -> Path:
    """Write a record under a name that is free, or that already holds the very same."""
    text = json.dumps(script.record()) + "\n"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{id}.json" if number == 1 else f"{id}-{number}.json")
            if not path.exists():
                with new_file(path) as stream:
                    stream.write(text)
            if path.is_file() and path.read_bytes() == text.encode():
                break
    except OSError as error:
        raise BadInput(f"cannot be written to: {error.strerror}", place=str(folder)) from None
    return path


def _shrink_and_save(session: Session, plan: Plan) -> dict[str, Path]:
    """For each of the first few causes, shrink its shortest game and save it."""
    trials = [(o.trial, at) for at, o in enumerate(session.outcomes) if o.trial]
    # A record has no place for a view, so it could not show such a failure again.
    failed = [(trial, at) for trial, at in trials if trial.failure and not trial.in_views]
    causes: dict[str, tuple[Trial, int]] = {}
    for trial, at in sorted(failed, key=lambda entry: (entry[0].rank, entry[0].progress)):
        assert trial.failure
        causes.setdefault(trial.failure.clauses[0], (trial, at))
    saved, chosen = {}, list(causes.values())[:_MOST_SHRUNK]
    for trial, at in chosen:
        case, before = session.outcomes[at].case, int(trial.progress) + 1
        if not (trial.needs_history or (trial.error and trial.error.slow)):
            small = shrink(trial, session.engine, plan.shrink_seconds / len(chosen))
            assert small.failure and trial.failure  # noqa: PT018
            fault = evolve(small.failure.led_by(trial.failure.clauses[0]), evidence=Evidence.SHRUNK)
            trial = evolve(small, tally=trial.tally, hints=trial.hints, rank=trial.rank)
            trial.failure = fault
            after = len(trial.script.actions)
            title = f"shrunk from {before} actions to {after}" if after < before else ""
            session.outcomes[at] = Outcome(evolve(case, title=title), trial)
        try:
            if plan.out:
                saved[case.id] = _save(case.id, trial.script, plan.out)
        except BadInput as error:
            session.summary.notes.append(f"A failing game could not be saved. {error}")
    return saved


def run_fuzz(
    engine: Connection,
    plan: Plan,
    summary: Summary,
    rerun: Callable[[Path], str] = str,
    progress: Callable[[Sequence[Case]], Iterable[Case]] = iter,
) -> list[Result]:
    """Play the games, shrink and save the disagreements, and fill in the summary."""
    session = open_session(engine, summary)
    if isinstance(session, Result):
        return counted_in(summary, [session])
    kits = [kit for kit in plan.kits if kit.name in session.hello.games] or plan.kits
    cases = []
    for number in range(plan.games):
        kit = kits[number % len(kits)]
        id = f"{kit.name}.fuzz.{plan.seed}-{number // len(kits)}"
        cases.append(Case(id, kit, "", partial(_random_game, id, plan)))
    for case in progress(cases):
        trial = session.run(case).trial
        if plan.fail_fast and trial and trial.failure:
            break
    session.conclude()
    saved = _shrink_and_save(session, plan)
    for kit in kits:
        if (declared := session.hello.games.get(kit.name)) and not declared.views:
            summary.notes.append(f"{kit.title}: views were not fuzzed, as they are not declared.")
    summary.notes += [f"Saved {path}; `rainforest replay` tells it." for path in saved.values()]
    summary.notes.append(f"Seed: {plan.seed}.")
    results = session.results(lambda ids: rerun(saved[ids[-1]]) if ids[-1] in saved else "")
    return counted_in(summary, results)
