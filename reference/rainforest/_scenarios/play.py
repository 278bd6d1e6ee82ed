"""This module plays a scenario on the reference, and finds the coverage points that it meets.

A *moment* is an index into a game's positions: moment 0 is the start, and moment 3 comes after
three actions. A *coverage point* is a stage of a round, a player count, a variant, a reading, a
seat, or something that an event brings about, such as a rare case.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice
from random import Random

from attrs import frozen

from rainforest._engine.bots import play_out
from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Scenario

_LOPSIDED_SHARE = 0.7


@frozen
class Playthrough:
    """A scenario's game as the reference played it. `positions[0]` is the start."""

    plugin: SuitePlugin
    scenario: Scenario
    positions: Sequence[AnyGame]

    @cached_property
    def actions(self) -> Sequence[AnyAction]:
        """Return the actions played, in order: action `i` leads from position `i` to the next."""
        return self.positions[-1].actions

    @cached_property
    def stages(self) -> list[str]:
        """Return, for each of the game's positions, the name of the stage of the round it is in."""
        return list(map(self.plugin.coverage.stage_of, self.positions))

    @cached_property
    def event_points(self) -> list[frozenset[str]]:
        """Return, for each position, the coverage points that events have brought about."""
        found = [frozenset[str]()]
        for game in self.positions:
            found.append(event_points_after(self.plugin, game, found[-1]))
        return found[1:]

    def turns(self) -> list[tuple[int, int]]:
        """Return (index, seat) for each position: the seat that just acted, or at 0 acts first."""
        seats = [self.positions[0].to_act[0], *(action.player for action in self.actions)]
        return list(enumerate(seats))

    def kinds_of_position(self, moment: int) -> set[tuple[str, str]]:
        """Return labels for the position at index `moment`, as (stage of play, rare case) pairs.

        The stage is paired with "", and with each rare case that holds there and that the
        game was set up to reach. A check is made once for each pair, and not at every position.
        """
        sought = self.event_points[moment].intersection(self.scenario.reaches)
        return {(self.stages[moment], case) for case in ("", *sought)}

    def first_moments(self) -> list[int]:
        """Return the index of each position that is the first of its kind in this game.

        A kind is a stage of play, alone or with a rare case that the game is meant to reach.
        """
        firsts: dict[tuple[str, str], int] = {}
        for moment in range(len(self.positions)):
            for kind in self.kinds_of_position(moment):
                firsts.setdefault(kind, moment)
        return sorted(set(firsts.values()))

    def first_moment_of_each_stage(self) -> list[int]:
        """Return the index of the first position in each stage of play, ignoring the final one."""
        return sorted(self.stages.index(stage) for stage in set(self.stages[:-1]))

    def points_met(self, checked: Iterable[tuple[int, int]]) -> set[str]:
        """Return the names of what a check covers if made at these (position index, seat) pairs.

        The names are of stages of play, rare cases, seats, the player count, the variant
        and the readings of the rules.
        """
        start, seating = self.positions[0], self.scenario.seating
        throughout = [f"{start.players} players", *(seating.variant if seating else ())]
        throughout += [f"{name}={reading}" for name, reading in start.rulings.items()]
        met: set[str] = set()
        for moment, seat in checked:
            met.update((self.stages[moment], f"seat {seat}"), self.event_points[moment], throughout)
        return met


def play_scenario(
    plugin: SuitePlugin,
    scenario: Scenario,
    available: Mapping[str, Sequence[str]] | None = None,
    rng: Random | None = None,
) -> Playthrough:
    """Set up a scenario's game, let its bots play, and return every position.

    Args:
        available: By ruling, the readings that the engine under test has, its usual reading first.
            Without this, every reading is available.
        rng: Makes the bots' choices, in place of a generator made from the scenario's seed.
    """
    generator, rng = plugin.generator, rng or Random(scenario.seed)
    players, variant = scenario.seating or plugin.rules.seatings()[0]
    components, options = scenario.components, scenario.options
    if not scenario.bots:
        is_lopsided = scenario.features or rng.random() < _LOPSIDED_SHARE
        if components is None and is_lopsided:
            components = generator.lopsided_components(rng, scenario.features)
        options = {**generator.random_options(players, rng), **options}
    readings = _readings_to_play(scenario, available)
    start = plugin.rules.new_game(
        players, seed=scenario.seed, components=components, rulings=readings, **options, **variant
    )
    if scenario.bots:
        seats = [generator.bots[name] for name in islice(cycle(scenario.bots), players)]
        moves = play_out(start, seats, rng, scenario.max_actions)
        return Playthrough(plugin, scenario, [start, *(game for _, game in moves)])
    may_change_deal = scenario.components is None
    positions = generator.play_varied(start, rng, may_change_deal)
    return Playthrough(plugin, scenario, positions[: scenario.max_actions + 1])


def _readings_to_play(
    scenario: Scenario, available: Mapping[str, Sequence[str]] | None
) -> dict[str, str]:
    """Return the reading to play for each ambiguous rule, given those that the engine has.

    A reading that the scenario requires wins over one that it prefers, which wins over the engine's
    usual one.
    """
    if available is None:
        return {**scenario.preferred_rulings, **scenario.rulings}
    usual = {name: readings[0] for name, readings in available.items()}
    preferred = {n: r for n, r in scenario.preferred_rulings.items() if r in available[n]}
    return {**usual, **preferred, **scenario.rulings}


def coverage_points(plugin: SuitePlugin) -> list[str]:
    """Return the names of everything that the tests of a game should cover.

    These are its stages of play, rare cases, player counts, variants, readings of the
    rules, and seats.
    """
    rules = plugin.rules
    return [
        *plugin.coverage.stages,
        *(point.name for point in plugin.coverage.event_points),
        *(f"{players} players" for players in rules.player_counts),
        *rules.variants,
        *(f"{name}={each}" for name, ruling in rules.rulings.items() for each in ruling.readings),
        *(f"seat {seat}" for seat in range(rules.player_counts[-1])),
    ]


def event_points_after(
    plugin: SuitePlugin, game: AnyGame, earlier: frozenset[str]
) -> frozenset[str]:
    """Return the coverage points, such as rare cases, that events have brought about in a position.

    A point lasts to the end of its round, so `earlier` gives the points of the position before.
    """
    lasting = frozenset() if plugin.coverage.is_between_rounds(game) else earlier
    events = {type(event) for event in game.events}
    points = plugin.coverage.event_points
    return lasting.union(each.name for each in points if each.event in events and each.is_in(game))
