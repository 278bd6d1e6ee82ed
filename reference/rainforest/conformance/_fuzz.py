"""The run behind `rainforest fuzz`: random games against the reference."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve, frozen

from rainforest._records.result import Result, Summary
from rainforest._scenarios.illegal_actions import of_every_kind
from rainforest._scenarios.play import play_scenario, random_scenario
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case, check_game
from rainforest.conformance._connection import Connection
from rainforest.conformance._hello import Declaration
from rainforest.conformance._running import Course, Progress, run_course
from rainforest.conformance._saving import Saving, shrink_and_save
from rainforest.conformance._session import counted_in, open_session
from rainforest.conformance._trial import Trial
from rainforest.conformance._views import twin_test
from rainforest.conformance._workers import Jobs

_ILLEGAL_GAME_SHARE = 0.2
_VIEWED_GAME_SHARE = 0.2
_VIEWED_MOMENTS = 3


@frozen
class Plan:
    """What to fuzz, and any folder to save it in. `boxes` has users' components, by game."""

    plugins: Sequence[SuitePlugin]
    games: int
    seed: int
    boxes: Mapping[str, Any]
    out: Path | None
    shrink_seconds: float
    fail_fast: bool = False


def _random_game(id: str, plan: Plan, engine: Connection, declared: Declaration) -> Trial:
    rng, plugin = Random(id), declared.plugin
    seatings = [each for each in plugin.rules.seatings() if not declared.lacks(each.variant)]
    box = plan.boxes.get(plugin.rules.name)
    scenario = random_scenario(plugin, rng, seatings, declared.readings, declared.features, box)
    played = play_scenario(plugin, scenario)
    probes = of_every_kind(played, rng) if rng.random() < _ILLEGAL_GAME_SHARE else {}
    trial = check_game(played, probes, engine)
    if declared.views and not trial.failure and rng.random() < _VIEWED_GAME_SHARE:
        # Both the first moment of each rare kind and any moment at all should have their chance.
        moments = rng.choices(played.first_moments(), k=_VIEWED_MOMENTS)
        moments += rng.choices(range(len(played.positions)), k=_VIEWED_MOMENTS)
        viewed = twin_test(played, sorted(set(moments)), rng, engine, refusals=bool(probes))
        if viewed.failure:
            return viewed
        trial.reached.points |= viewed.reached.points
    return trial


def run_fuzz(
    engine: Connection,
    plan: Plan,
    summary: Summary,
    rerun: Callable[[str], str] = str,
    progress: Progress = iter,
    jobs: Jobs | None = None,
) -> list[Result]:
    """Play the games, shrink and save the disagreements, and fill in the summary."""
    session = open_session(engine, summary)
    if isinstance(session, Result):
        return counted_in(summary, [session])
    plugins = [
        plugin for plugin in plan.plugins if plugin.rules.name in session.hello.games
    ] or plan.plugins
    cases = []
    for number in range(plan.games):
        plugin = plugins[number % len(plugins)]
        id = f"{plugin.rules.name}.fuzz.{plan.seed}-{number // len(plugins)}"
        cases.append(Case(id, plugin, "", partial(_random_game, id, plan)))

    def is_last(case: Case, trial: Trial) -> bool:
        return plan.fail_fast and bool(trial.failure)

    run_course(session, Course(cases, partial(list, cases), is_last, progress), jobs)
    for plugin in plugins:
        if (declared := session.hello.games.get(plugin.rules.name)) and not declared.views:
            summary.notes.append(
                f"{plugin.rules.title}: views were not fuzzed, as they are not declared."
            )
    results = session.results(lambda ids: "")
    for at, saved in shrink_and_save(session, Saving(plan.out, plan.shrink_seconds)).items():
        # A random game is of no interest in itself, so the shrunk one takes its place.
        result = (saved.shrunk or session.outcomes[at]).result(saved.path and rerun(saved.path))
        results[at] = evolve(result, saved=saved.path)
    summary.notes.append(f"Seed: {plan.seed}.")
    return counted_in(summary, results)
