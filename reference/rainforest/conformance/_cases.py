"""Everything that `rainforest test` tries: the vectors, and the cases that it makes up."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import Any

from attrs import Factory, evolve, frozen

from rainforest._io.values import Object
from rainforest._scenarios.plugin import SuitePlugin, Tour
from rainforest._vectors import Vector, all_vectors
from rainforest.conformance._connection import Connection
from rainforest.conformance._crossings import probed_crossing
from rainforest.conformance._generate import (
    ChooseProbes,
    Probed,
    all_look_alikes,
    bot_game,
    probes_of_every_kind,
    walk_of,
)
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
    seed, readings = rng.getrandbits(32), declared.any_readings(rng)
    start = declared.plugin.rules.new_game(players, seed=seed, rulings=readings)
    return Script.of_game(
        declared.plugin, start, bot_game(declared.plugin, start, rng, bot)[-1].actions
    )


def _probed_case(
    id: str,
    plugin: SuitePlugin,
    title: str,
    requires: Mapping[str, Any],
    make: Callable[[Declaration, Random], Probed],
) -> Case:
    return Case(
        id,
        plugin,
        title,
        lambda engine, declared: make(declared, Random(id)).play(engine),
        requires=requires,
        script=lambda declared: make(declared, Random(id)).script(),
    )


def _tour_case(id: str, plugin: SuitePlugin, title: str, tour: Tour, choose: ChooseProbes) -> Case:
    def probed(declared: Declaration, rng: Random) -> Probed:
        walk = walk_of(tour, declared)
        return Probed(walk, choose(walk, rng))

    return _probed_case(id, plugin, title, tour.requires, probed)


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


def _views(id: str, tour: Tour, engine: Connection, declared: Declaration) -> Trial:
    walk = walk_of(tour, declared)
    return twin_test(walk, walk.first_moments(), Random(id), engine)


def _views_after_refusals(id: str, tour: Tour, engine: Connection, declared: Declaration) -> Trial:
    walk = walk_of(tour, declared)
    moments = sorted(walk.stages.index(stage) for stage in set(walk.stages[:-1]))
    return twin_test(walk, moments, Random(id), engine, refusals=True)


def _generated_cases(plugin: SuitePlugin) -> Iterator[Case]:
    tours = plugin.tours
    for tour in plugin.extremes:
        id, title = f"{plugin.rules.name}.extremes.{tour.name}", f"A game of {tour.aim.name}"
        yield _tour_case(id, plugin, title, tour, lambda walk, rng: {})
    for tour in tours:
        id = f"{plugin.rules.name}.illegal-actions.{tour.name}"
        title = "Illegal actions at every stage of a game, which then goes on"
        yield _tour_case(id, plugin, title, tour, probes_of_every_kind)
    id, title = (
        f"{plugin.rules.name}.illegal-actions.look-alikes",
        "Actions that look like legal ones",
    )
    yield _tour_case(id, plugin, title, tours[0], all_look_alikes)
    for number, crossing in enumerate(plugin.crossings, 1):
        id, title = (
            f"{plugin.rules.name}.crossings.{number}",
            "A game in which rare things happen together",
        )
        yield _probed_case(id, plugin, title, crossing.requires, partial(probed_crossing, crossing))
    for name in plugin.unordered:
        id = f"{plugin.rules.name}.any-order.{name}"
        yield Case(
            id, plugin, f"A setup may list its {name} in any order", partial(_any_order, id, name)
        )
    for tour in tours:
        id = f"{plugin.rules.name}.views.{plugin.views_ids.get(tour.name, tour.name)}"
        title = "Twin games that differ in one thing"
        run = partial(_views, id, tour)
        yield Case(id, plugin, title, run, requires=tour.requires, needs_views=True)
    # The other tours would add little but requests.
    for tour in (tours[0], *[tour for tour in tours if tour.seating[1]][:1]):
        id, title = (
            f"{plugin.rules.name}.views.after-refusals.{tour.name}",
            "Twin games with refusals",
        )
        run = partial(_views_after_refusals, id, tour)
        yield Case(id, plugin, title, run, requires=tour.requires, needs_views=True)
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
