"""The setups that a strategy chooses among."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, SupportsIndex

from attrs import frozen
from hypothesis import strategies as st

from rainforest._engine.arguments import mapped, require, whole
from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import Seating
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, each, fields, get, word
from rainforest._scenarios.plugin import SuitePlugin

SEEDS = st.integers(0, 2**32)


@frozen
class Choice:
    """All that fixes the start of a game."""

    seating: Seating
    readings: Mapping[str, str]
    box: object
    seed: int

    def start(self, plugin: SuitePlugin) -> AnyGame:
        """The game before its first action."""
        players, variant = self.seating
        # Seed 0, which is where shrinking ends, leaves the other options as they are by default.
        odd = plugin.generator.random_options(players, Random(self.seed)) if self.seed else {}
        game: AnyGame = plugin.rules.new_game(
            players, seed=self.seed, components=self.box, rulings=self.readings, **variant, **odd
        )
        return game


@frozen(repr=False)  # Hypothesis would print every tile of the box.
class Setups:
    """What each part of a setup may be, the simplest first. A box of None is the stand-in."""

    plugin: SuitePlugin
    seatings: Sequence[Seating]
    readings: Mapping[str, Sequence[str]]
    boxes: st.SearchStrategy[object]

    def choices(self) -> st.SearchStrategy[Choice]:
        """Any one of them."""
        readings = {name: st.sampled_from(some) for name, some in self.readings.items()}
        seatings = st.sampled_from(self.seatings)
        return st.builds(Choice, seatings, st.fixed_dictionaries(readings), self.boxes, SEEDS)


def _seatings(
    plugin: SuitePlugin, counts: Collection[int], variants: Mapping[str, bool]
) -> list[Seating]:
    for name, wanted in variants.items():
        require(name, wanted, bool)
        if wanted and name not in plugin.rules.variants:
            raise BadInput(f"{plugin.rules.title} has no such variant", place=name)
    for players in counts:
        plugin.rules.new_game(players)  # refuses a number that cannot play, with its clause
    seatings = [
        Seating(players, variant)
        for players, variant in sorted(plugin.rules.seatings(), key=lambda seating: seating[0])
        if players in counts and all((name in variant) == on for name, on in variants.items())
    ]
    if not seatings:
        asked = "".join(f" with {name}={wanted}" for name, wanted in variants.items())
        raise BadInput(
            f"none of {list(counts)} can play {plugin.rules.title}{asked}", place="players"
        )
    return seatings


def _some_readings(value: Json, known: Collection[str]) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Collection):
        return [word(value, known, "reading")]
    named = each(list(value), word, known, "reading")
    if not named:
        raise BadInput("expected at least one reading")
    return [reading for reading in known if reading in named]


def narrowed(
    plugin: SuitePlugin,
    players: SupportsIndex | Collection[int] | None,
    rulings: Mapping[str, Any],
    variants: Mapping[str, bool],
    box: object,
) -> Setups:
    """The setups that fit a user's arguments."""
    counts = plugin.rules.player_counts if players is None else players
    some = counts if isinstance(counts, Collection) else [counts]
    seatings = _seatings(plugin, [whole("players", count) for count in some], variants)
    readings = {name: list(ruling.readings) for name, ruling in plugin.rules.rulings.items()}
    given = fields(mapped("rulings", rulings, "rulings to readings"), frozenset(readings), "ruling")
    readings |= {name: get(given, name, _some_readings, readings[name]) for name in given}
    if isinstance(box, st.SearchStrategy):
        return Setups(plugin, seatings, readings, box)
    plugin.rules.new_game(seatings[0][0], components=box)  # refuses a wrong box here and now
    return Setups(plugin, seatings, readings, st.just(box))
