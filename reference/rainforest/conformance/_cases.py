"""This module makes and chooses the cases that `rainforest test` and `fuzz` try on an engine."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from random import Random

from attrs import Factory, evolve, frozen

from rainforest._engine.bots import choose_bots
from rainforest._engine.ruleset import Seating
from rainforest._games import GAMES
from rainforest._io.errors import BadInput
from rainforest._io.values import Object, shown, suggestion
from rainforest._records.result import ILLEGAL_ACTIONS, STATE, VIEWS
from rainforest._scenarios.illegal_actions import (
    IllegalActions,
    illegal_actions_for,
    throughout_game,
    with_illegal_actions,
)
from rainforest._scenarios.play import Playthrough, play_scenario
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Check, Scenario
from rainforest._scenarios.setups import LONGEST_RANDOM_GAME
from rainforest._vectors import Vector, all_vectors
from rainforest.conformance._play import Cause, PlayResult, Script, play
from rainforest.conformance._protocol import Declaration
from rainforest.conformance._transport import Connection
from rainforest.conformance._views import check_views

_SHORT_GAME = 16
_EARLIER_GAMES = {
    "finished": "a finished game",
    "abandoned": "games that were given up at every early stage",
    "refused": "a refused setup",
}
_FUZZ_SHARE_WITH_ILLEGAL_ACTIONS = 0.2
_FUZZ_SHARE_WITH_VIEWS = 0.2
_FUZZ_MOMENTS_WITH_VIEWS = 3


@frozen
class Case:
    """One test of an engine, which plays one game or a few. It can be pickled for a worker.

    Attributes:
        run: Plays the case on an engine, given what the engine declares about the case's game.
        clauses: The clauses that the case is about, the main one first, if it makes a single point.
        requires: The readings, the variant and the features that an engine must have declared.
        kind: What the case shares with others that make the same check in the same game.
        topic: The group that a report puts the case in. The default is the start of its id.
        runs_first: True if the case is played before the others, to show a common fault early.
        skip: The reason why the case is not to be played, or "" if it is.
    """

    id: str
    plugin: SuitePlugin
    title: str
    run: Callable[[Connection, Declaration], PlayResult]
    clauses: tuple[str, ...] = ()
    requires: Mapping[str, object] = Factory(dict)
    needs_views: bool = False
    kind: str = Factory(lambda self: self.id.rpartition(".")[0], takes_self=True)
    topic: str = Factory(lambda self: ".".join(self.id.split(".")[:2]), takes_self=True)
    runs_first: bool = False
    skip: str = ""


def _play_vector(vector: Vector, engine: Connection, declared: Declaration) -> PlayResult:
    """Play a vector on an engine, and return whether and how the engine fails it.

    Where the vector requires no reading, the engine's first declared reading is used.
    """
    compiled = vector.compiled({name: some[0] for name, some in declared.readings.items()})
    actions = tuple(declared.plugin.rules.to_json(step.action) for step in compiled.steps)
    return play(Script(declared.plugin, compiled.setup, actions), engine)


def _script_of(game: Playthrough, illegal: IllegalActions) -> Script:
    """Return the setup and actions to send to an engine: the game's, with `illegal` mixed in."""
    return Script.of_game(
        game.plugin, game.positions[0], with_illegal_actions(illegal, game.actions)
    )


def _check_game(game: Playthrough, illegal: IllegalActions, engine: Connection) -> PlayResult:
    """Play a game on an engine with the illegal actions mixed in, and return the result.

    If the game passes, the result also says which stages, seats and so on it has covered.
    """
    result = play(_script_of(game, illegal), engine)
    if result.failure:
        return result
    tried = [(at, action.player) for at, actions in illegal.items() for action in actions]
    result = result.with_checked(STATE, game.points_met(game.turns()))
    return result.with_checked(ILLEGAL_ACTIONS, game.points_met(tried))


def _check_scenario(
    id: str, scenario: Scenario, check: Check, engine: Connection, declared: Declaration
) -> PlayResult:
    """Play the game that `scenario` describes on an engine, make `check`, and return the result.

    The case's `id` seeds the random choices.
    """
    game, rng = play_scenario(declared.plugin, scenario, declared.readings), Random(id)
    if check is Check.VIEWS:
        return check_views(game, game.first_moments(), rng, engine, declared)
    if check is Check.VIEWS_AT_EVERY_MOVE:
        return check_views(game, range(len(game.positions)), rng, engine, declared)
    if check is Check.VIEWS_AFTER_REFUSALS:
        moments = game.first_moment_of_each_stage()
        return check_views(game, moments, rng, engine, declared, after_refusals=True)
    return _check_game(game, illegal_actions_for(check, game, rng), engine)


def _scenario_case(plugin: SuitePlugin, scenario: Scenario, check: Check) -> Case:
    """Return a test case that plays the game described by `scenario`, and makes `check` on it."""
    id = f"{plugin.rules.name}.{scenario.cases[check]}"
    return Case(
        id,
        plugin,
        check.value.format(title=scenario.title),
        partial(_check_scenario, id, scenario, check),
        requires=scenario.requires,
        needs_views=check.needs_views,
        kind=f"{plugin.rules.name}.{check.name}",
    )


def _bot_script(declared: Declaration, players: int, rng: Random, bot: str = "") -> Script:
    """Let `bot`, or else randomly chosen bots, play a new game. Return its setup and actions."""
    plugin, seed, readings = declared.plugin, rng.getrandbits(32), declared.random_readings(rng)
    scenario = Scenario(
        bots=choose_bots([bot] if bot else list(plugin.rules.bots), players, rng),
        seating=Seating(players),
        seed=seed,
        rulings=readings,
        max_actions=LONGEST_RANDOM_GAME,
    )
    return _script_of(play_scenario(plugin, scenario, rng=rng), {})


def _play_after(id: str, earlier: str, engine: Connection, declared: Declaration) -> PlayResult:
    """Test that earlier games leave no trace in an engine, and return the test's result.

    `earlier` says what becomes of those games: "finished", "abandoned" or "refused".
    """
    rng, plugin = Random(id), declared.plugin
    script = _bot_script(declared, 3, rng, "random")
    other = _bot_script(declared, 4, rng)
    short = script.up_to(_SHORT_GAME)
    forbidden: list[Object] = [{"players": 1}, {"players": plugin.rules.player_counts[-1] + 1}]
    forbidden += [dict(each.variant) for each in declared.seatings if each.variant]
    pairs = {
        "finished": [(other, script), (script, script)],
        "abandoned": [
            (begun.up_to(length), short) for length in range(1, 7) for begun in (other, script)
        ],
        "refused": [(Script(plugin, other.setup | fault, ()), short) for fault in forbidden],
    }[earlier]
    result = play(script, engine)
    for before, after in pairs:
        if result.failure or (result := play(before, engine)).failure:
            break
        result = play(after, engine)
        if result.failure and not result.error:
            why = f"The same game went right before {_EARLIER_GAMES[earlier]}."
            return result.with_finding(Cause.EARLIER_GAME, why, plugin.start_clause)
    return result


def _play_reordered(id: str, name: str, engine: Connection, declared: Declaration) -> PlayResult:
    """Test that an engine ignores the order of the setup's list `name`, and return the result."""
    rng = Random(id)
    script = _bot_script(declared, 2, rng, "random")
    if (result := play(script, engine)).failure:
        return result
    shuffled = rng.sample(script.setup[name], len(script.setup[name]))
    result = play(evolve(script, setup=script.setup | {name: shuffled}), engine)
    if result.failure and not result.error:
        why = f'The same game went right with the setup\'s "{name}" in another order.'
        return result.with_finding(Cause.SETUP_ORDER, why, declared.plugin.unordered[name])
    return result


def _cases_of(plugin: SuitePlugin) -> Iterator[Case]:
    """Yield one game's cases: its vectors, its scenarios, and the cases that play several games."""
    game = plugin.rules.name
    for vector in all_vectors():
        if vector.game == game:
            # A whole bot game makes no single point, so its failure says nothing by itself.
            clauses = () if vector.bots else vector.clauses
            run = partial(_play_vector, vector)
            yield Case(vector.id, plugin, vector.title, run, clauses, vector.requires)
    for check in Check:
        for scenario in plugin.scenarios:
            if check in scenario.cases:
                yield _scenario_case(plugin, scenario, check)
    for name in plugin.unordered:
        id, title = f"{game}.any-order.{name}", f"A setup may list its {name} in any order"
        yield Case(id, plugin, title, partial(_play_reordered, id, name))
    for earlier, words in _EARLIER_GAMES.items():
        id = f"{game}.restart.{earlier}"
        yield Case(id, plugin, f"A new game after {words}", partial(_play_after, id, earlier))


def all_cases() -> list[Case]:
    """Return the test cases of `rainforest test` for every game, in the order of a report.

    One case of each kind is marked to run first, so that even a slow engine shows each kind of
    fault early. Cases that need no optional feature are preferred for that.
    """
    cases = [case for plugin in GAMES.values() for case in _cases_of(plugin)]
    first: dict[str, str] = {}
    for case in sorted(cases, key=lambda case: any(case.requires.values())):
        first.setdefault(case.kind, case.id)
    return [evolve(case, runs_first=first[case.kind] == case.id) for case in cases]


def matches(id: str, patterns: Iterable[str]) -> bool:
    """Return True if a case's id equals one of the glob patterns, or fits one."""
    return any(id == pattern or fnmatchcase(id, pattern) for pattern in patterns)


def require_matches(patterns: Iterable[str], cases: Sequence[Case], place: str) -> None:
    """Raise `BadInput` if a glob pattern matches no case's id, as it is probably a typo.

    `place` is the name of the option that the error blames.
    """
    for pattern in patterns:
        if not any(matches(case.id, [pattern]) for case in cases):
            wider = f"try {shown('*' + pattern.strip('*') + '*')}"
            hint = suggestion(pattern, [case.id for case in cases], otherwise=wider)
            raise BadInput(f"no case matches {shown(pattern)}; {hint}", place=place)


def choose_cases(
    cases: Sequence[Case], games: Collection[str], run: Sequence[str], skip: Sequence[str]
) -> list[Case]:
    """Return the named games' cases that fit a `run` pattern, or all of them if `run` is empty.

    A case that also fits a `skip` pattern is returned too, but is marked as one to skip.
    """
    return [
        evolve(case, skip="what you chose to skip") if matches(case.id, skip) else case
        for case in cases
        if case.plugin.rules.name in games and matches(case.id, run or ["*"])
    ]


def _play_random_game(
    id: str, components: object, engine: Connection, declared: Declaration
) -> PlayResult:
    """Test an engine on a random game seeded by `id`, and return the result.

    Some games also try illegal actions or check players' views. `components` are the tiles or cards
    to deal, or None to let the generator choose.
    """
    rng = Random(id)
    scenario = declared.random_scenario(rng, components)
    game = play_scenario(declared.plugin, scenario)
    illegal = throughout_game(game, rng) if rng.random() < _FUZZ_SHARE_WITH_ILLEGAL_ACTIONS else {}
    result = _check_game(game, illegal, engine)
    if result.failure or not declared.views or rng.random() >= _FUZZ_SHARE_WITH_VIEWS:
        return result
    # Both the first moment of each rare kind and any moment at all should have their chance.
    moments = rng.choices(game.first_moments(), k=_FUZZ_MOMENTS_WITH_VIEWS)
    moments += rng.choices(range(len(game.positions)), k=_FUZZ_MOMENTS_WITH_VIEWS)
    viewed = check_views(game, sorted(set(moments)), rng, engine, declared, bool(illegal))
    if viewed.failure:
        return viewed
    return result.with_checked(VIEWS, (point for _, point in viewed.reached.points))


def random_cases(
    plugins: Sequence[SuitePlugin], count: int, seed: int, components: Mapping[str, object]
) -> list[Case]:
    """Return `count` random test cases for `rainforest fuzz`, cycling through the `plugins`.

    `components` has the user's own tiles or cards, by the name of their game.
    """
    cases = []
    for number in range(count):
        plugin = plugins[number % len(plugins)]
        id = f"{plugin.rules.name}.fuzz.{seed}-{number // len(plugins)}"
        run = partial(_play_random_game, id, components.get(plugin.rules.name))
        cases.append(Case(id, plugin, "", run))
    return cases
