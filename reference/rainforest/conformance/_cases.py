"""Everything that `rainforest test` tries: the vectors, and the cases that it makes up."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import Any

from attrs import Factory, evolve, frozen

from rainforest._engine.bots import choose_bots
from rainforest._engine.ruleset import Seating
from rainforest._io.values import Object
from rainforest._records.result import ILLEGAL_ACTIONS, STATE
from rainforest._scenarios.illegal_actions import IllegalActions, illegal_actions_for, mixed_in
from rainforest._scenarios.play import LONGEST_RANDOM_GAME, Playthrough, play_scenario
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Check, Scenario
from rainforest._vectors import Vector, all_vectors
from rainforest.conformance._connection import Connection
from rainforest.conformance._hello import Declaration
from rainforest.conformance._trial import Script, Trial, play
from rainforest.conformance._views import twin_test

_SHORT_GAME = 16
_EARLIER_GAMES = {
    "finished": "a finished game",
    "abandoned": "games that were given up at every early stage",
    "refused": "a refused setup",
}


@frozen
class Case:
    """One thing to try.

    Attributes:
        clauses: The clauses that it is about, the main one first, if it has a single point.
        requires: The readings, the variant and the features that an engine must have declared.
        script: For a made-up case that is one plain game, that game.
        topic: What it shares with its neighbours: by default, the first two parts of its id.
    """

    id: str
    plugin: SuitePlugin
    title: str
    run: Callable[[Connection, Declaration], Trial]
    clauses: tuple[str, ...] = ()
    requires: Mapping[str, Any] = Factory(dict)
    needs_views: bool = False
    script: Callable[[Declaration], Script] | None = None
    topic: str = Factory(lambda self: ".".join(self.id.split(".")[:2]), takes_self=True)


def _vector(vector: Vector, engine: Connection, declared: Declaration) -> Trial:
    return play(Script(declared.plugin, *vector.moves(declared.own_readings())), engine)


def _bot_script(declared: Declaration, players: int, rng: Random, bot: str = "") -> Script:
    plugin, seed, readings = declared.plugin, rng.getrandbits(32), declared.any_readings(rng)
    bots = choose_bots([bot] if bot else list(plugin.rules.bots), players, rng)
    scenario = Scenario(
        bots=bots,
        seating=Seating(players),
        seed=seed,
        rulings=readings,
        max_actions=LONGEST_RANDOM_GAME,
    )
    return script_of(play_scenario(plugin, scenario, rng=rng), {})


def script_of(played: Playthrough, illegal: IllegalActions) -> Script:
    """Return a game's script, with the illegal actions among the legal ones."""
    return Script.of_game(played.plugin, played.positions[0], mixed_in(illegal, played.actions))


def check_game(played: Playthrough, illegal: IllegalActions, engine: Connection) -> Trial:
    """Play a game on the engine, and if it passes, count the coverage points that it met."""
    trial = play(script_of(played, illegal), engine)
    tried = [(at, action.player) for at, actions in illegal.items() for action in actions]
    if not trial.failure:
        trial.reached.checked(STATE, played.points_met(played.turns()))
        trial.reached.checked(ILLEGAL_ACTIONS, played.points_met(tried))
    return trial


def _scenario_case(plugin: SuitePlugin, scenario: Scenario, name: str, check: Check) -> Case:
    id = f"{plugin.rules.name}.{name}"

    def run(engine: Connection, declared: Declaration) -> Trial:
        played, rng = play_scenario(plugin, scenario, declared.readings), Random(id)
        if check is Check.VIEWS:
            return twin_test(played, played.first_moments(), rng, engine)
        if check is Check.VIEWS_AFTER_REFUSALS:
            return twin_test(
                played, played.first_moment_of_each_stage(), rng, engine, refusals=True
            )
        return check_game(played, illegal_actions_for(check, played, rng), engine)

    def script(declared: Declaration) -> Script:
        played = play_scenario(plugin, scenario, declared.readings)
        return script_of(played, illegal_actions_for(check, played, Random(id)))

    title, views = check.value.format(title=scenario.title), check.needs_views
    return Case(id, plugin, title, run, (), scenario.requires, views, None if views else script)


def _restart(id: str, earlier: str, engine: Connection, declared: Declaration) -> Trial:
    """Games in a row. A start is slow, so a fresh engine is used only to place a failure."""
    is_used = engine.can_restart and engine.games_begun > 0
    trial = _games_in_a_row(id, earlier, engine, declared)
    if trial.failure and is_used and not trial.error:
        engine.stop()
        if (again := _games_in_a_row(id, earlier, engine, declared)).failure:
            return again
        trial.put_down_to_history()
    return trial


def _games_in_a_row(id: str, earlier: str, engine: Connection, declared: Declaration) -> Trial:
    """Play a game, then another, and then the first again."""
    rng, plugin = Random(id), declared.plugin
    script = _bot_script(declared, 3, rng, "random")
    other = _bot_script(declared, 4, rng)
    short = script.up_to(_SHORT_GAME)
    forbidden: list[Object] = [{"players": 1}, {"players": plugin.rules.player_counts[-1] + 1}]
    forbidden += [{name: True} for name in sorted(declared.variants)]
    pairs = {
        "finished": [(other, script), (script, script)],
        "abandoned": [
            (begun.up_to(length), short) for length in range(1, 7) for begun in (other, script)
        ],
        "refused": [(Script(plugin, other.setup | fault, ()), short) for fault in forbidden],
    }[earlier]
    trial = play(script, engine)
    for before, after in pairs:
        if trial.failure or (trial := play(before, engine)).failure:
            break
        trial = play(after, engine)
        if trial.failure and not trial.error:
            trial.put_down_to_history(f"The same game went right before {_EARLIER_GAMES[earlier]}.")
    return trial


def _any_order(id: str, name: str, engine: Connection, declared: Declaration) -> Trial:
    """Play a game, and then the same with one list of its setup shuffled."""
    rng, plugin = Random(id), declared.plugin
    script = _bot_script(declared, 2, rng, "random")
    if (trial := play(script, engine)).failure:
        return trial
    shuffled = rng.sample(script.setup[name], len(script.setup[name]))
    trial = play(evolve(script, setup=script.setup | {name: shuffled}), engine)
    if trial.failure and not trial.error:
        finding = f'The same game went right with the setup\'s "{name}" in another order.'
        trial.prove(plugin.unordered[name], finding)
    return trial


def _generated_cases(plugin: SuitePlugin) -> Iterator[Case]:
    for wanted in Check:
        for scenario in plugin.scenarios:
            for name, check in scenario.cases.items():
                if check is wanted:
                    yield _scenario_case(plugin, scenario, name, check)
    for name in plugin.unordered:
        id = f"{plugin.rules.name}.any-order.{name}"
        yield Case(
            id, plugin, f"A setup may list its {name} in any order", partial(_any_order, id, name)
        )
    for earlier, words in _EARLIER_GAMES.items():
        id = f"{plugin.rules.name}.restart.{earlier}"
        yield Case(id, plugin, f"A new game after {words}", partial(_restart, id, earlier))


def all_cases(games: Mapping[str, SuitePlugin]) -> list[Case]:
    """The whole suite for these games, in the order in which it runs."""
    cases = []
    for name, plugin in games.items():
        for vector in all_vectors():
            if vector.game == name:
                # A whole bot game has no one point, so its failure says nothing by itself.
                clauses = () if vector.plan.bots else vector.clauses
                run = partial(_vector, vector)
                cases.append(Case(vector.id, plugin, vector.title, run, clauses, vector.requires))
        cases += _generated_cases(plugin)
    return cases


def case_of_script(id: str, title: str, script: Script) -> Case:
    """A case that plays one script, under the readings that its setup names."""
    plugin, setup = script.plugin, script.setup
    requires = {**setup["rulings"], **{name: setup[name] for name in plugin.rules.variants}}
    topic = f"{plugin.rules.name}.records"
    return Case(
        id, plugin, title, lambda engine, _: play(script, engine), (), requires, topic=topic
    )
