"""This module works out the setups that a strategy chooses among, given a user's arguments."""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import SupportsIndex

from attrs import evolve
from hypothesis import strategies as st

from rainforest._engine.arguments import mapped, require, whole
from rainforest._engine.ruleset import Ruleset, Seating
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, each, fields, get, word
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Scenario
from rainforest._scenarios.setups import Setups


def scenarios(setups: Setups, components: object) -> st.SearchStrategy[Scenario]:
    """Return a Hypothesis strategy for scenarios: one of these setups, a seed and bots.

    `components` are the tiles or cards to shuffle, a strategy for them, or None for the stand-in.
    """
    plugin = setups.plugin

    def with_options(scenario: Scenario) -> Scenario:
        # Seed 0, at which Hypothesis's shrinking ends, keeps the default options.
        if not (scenario.seating and scenario.seed):
            return scenario
        options = plugin.generator.random_options(scenario.seating.players, Random(scenario.seed))
        return evolve(scenario, options=options)

    if not isinstance(components, st.SearchStrategy):
        components = tuple(components) if isinstance(components, Iterator) else components
        players = setups.seatings[0].players
        plugin.rules.new_game(players, components=components)  # refuses a wrong list at once
        components = st.just(components)
    # The remaining bots are for the suite's longest games, which would seldom end here.
    seeking = [bot for scenario in plugin.rare_case_scenarios for bot in scenario.bots]
    bots = st.sampled_from(list(dict.fromkeys([*plugin.rules.bots, *seeking])))
    readings = {name: st.sampled_from(some) for name, some in setups.readings.items()}
    return st.builds(
        Scenario,
        seating=st.sampled_from(setups.seatings),
        rulings=st.fixed_dictionaries(readings),
        components=components,
        seed=st.integers(0, 2**32),
        bots=st.lists(bots, min_size=1, max_size=1) | st.lists(bots, min_size=2, max_size=3),
    ).map(with_options)


def setups_that_fit(
    plugin: SuitePlugin,
    players: SupportsIndex | Collection[int] | None,
    rulings: Mapping[str, object],
    variants: Mapping[str, bool],
) -> Setups:
    """Return the setups that these arguments of `strategies.games` allow. Raise if none."""
    rules = plugin.rules
    counts = rules.player_counts if players is None else players
    some = counts if isinstance(counts, Collection) else [counts]
    seatings = _seatings(rules, [whole("players", count) for count in some], variants)
    readings = {name: list(ruling.readings) for name, ruling in rules.rulings.items()}
    given = fields(mapped("rulings", rulings, "rulings to readings"), frozenset(readings), "ruling")
    readings |= {name: get(given, name, _some_readings, readings[name]) for name in given}
    return Setups(plugin, seatings, readings)


def _seatings(
    rules: Ruleset, counts: Collection[int], variants: Mapping[str, bool]
) -> list[Seating]:
    """Return the allowed pairings of player count and variant that fit `counts` and `variants`.

    Raise `BadInput` if there is none.
    """
    for name, wanted in variants.items():
        require(name, wanted, bool)
        if wanted and name not in rules.variants:
            raise BadInput(f"{rules.title} has no such variant", place=name)
    for players in counts:
        rules.new_game(players)  # refuses a number that cannot play, with its clause
    seatings = [
        seating
        for seating in sorted(rules.seatings(), key=lambda seating: seating.players)
        if seating.players in counts
        and all((name in seating.variant) == wanted for name, wanted in variants.items())
    ]
    if not seatings:
        asked = "".join(f" with {name}={wanted}" for name, wanted in variants.items())
        raise BadInput(f"none of {list(counts)} can play {rules.title}{asked}", place="players")
    return seatings


def _some_readings(value: Json, known: Collection[str]) -> list[str]:
    """Parse a reading's name or a list of names, and return a list in the order of `known`.

    Raise `BadInput` if the list is empty, or a name is not in `known`.
    """
    if isinstance(value, str) or not isinstance(value, Collection):
        return [word(value, known, "reading")]
    named = each(list(value), word, known, "reading")
    if not named:
        raise BadInput("expected at least one reading")
    return [reading for reading in known if reading in named]
