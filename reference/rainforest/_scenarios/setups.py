"""This module chooses among the setups that are allowed, for random games and for rare cases."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Self

from attrs import evolve, frozen

from rainforest._engine.bots import choose_bots
from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import Seating
from rainforest._io.errors import BadInput
from rainforest._io.values import word
from rainforest._scenarios.play import Playthrough, play_scenario
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Scenario

LONGEST_RANDOM_GAME = 400
"""Bots that are picked at random may never end a game of Tropico, so they stop here."""

_LOPSIDED_SHARE = 0.4
_LONGEST_SEARCHED_GAME = 600
_MOST_GAMES_SEARCHED = 1000
_TRIES_WITH_THE_FIRST_SETUP = 3


@frozen(repr=False)
class Setups:
    """The setups of one game that an engine declares, or that a strategy's arguments allow.

    Attributes:
        seatings: The player counts, each with its variant if any.
        readings: For every ruling, the readings that may be played, the default first.
        features: The other switches that are set, such as Tropico's `any_deck`.
    """

    plugin: SuitePlugin
    seatings: Sequence[Seating]
    readings: Mapping[str, Sequence[str]]
    features: frozenset[str] = frozenset()

    def lacks(self, requires: Mapping[str, object]) -> list[str]:
        """Return the required readings, variants and features that these setups do not have."""
        switches = self.features.union(*(seating.variant for seating in self.seatings))
        return [
            f"{name}={value}" if name in self.readings else name
            for name, value in requires.items()
            if value and not (value in self.readings.get(name, ()) or name in switches)
        ]

    def random_readings(self, rng: Random) -> dict[str, str]:
        """Return an allowed reading for each ruling, chosen at random."""
        return {name: rng.choice(some) for name, some in self.readings.items()}

    def random_scenario(self, rng: Random, components: object = None) -> Scenario:
        """Return a scenario with one of these setups and with bots, all chosen at random.

        With `components`, the deal is a shuffle of those tiles or cards and is never changed.
        """
        plugin, seating = self.plugin, rng.choice(self.seatings)
        scenario = Scenario(
            seating=seating,
            seed=rng.getrandbits(32),
            components=components,
            rulings=self.random_readings(rng),
            features=[name for name in sorted(self.features) if rng.random() < 0.5],
            reaches=[point.name for point in plugin.coverage.event_points],
        )
        if rng.random() < 0.5:
            return scenario
        if components is None and rng.random() < _LOPSIDED_SHARE:
            components = plugin.generator.lopsided_components(rng, self.features)
        return evolve(
            scenario,
            bots=choose_bots(list(plugin.rules.bots), seating.players, rng),
            components=components,
            options=plugin.generator.random_options(seating.players, rng),
            features=sorted(self.features),
            max_actions=LONGEST_RANDOM_GAME,
        )

    def _scenario_for(self, rare_case: str) -> Scenario:
        """Return the scenario that makes the named rare case common, or raise `BadInput`."""
        word(rare_case, [case.name for case in self.plugin.coverage.rare_cases], "rare case")
        return next(each for each in self.plugin.rare_case_scenarios if rare_case in each.reaches)

    def suited_to(self, rare_case: str) -> Self:
        """Return these setups, narrowed to any seating and readings that a rare case needs."""
        seeking = self._scenario_for(rare_case)
        needed = {n: [r] for n, r in seeking.rulings.items() if r in self.readings[n]}
        seatings = [each for each in self.seatings if each == seeking.seating] or self.seatings
        return evolve(self, seatings=seatings, readings={**self.readings, **needed})

    def find_rare_case(
        self, name: str, first_try: Scenario, is_wanted: Callable[[AnyGame], bool] = lambda _: True
    ) -> Playthrough:
        """Play one game after another, and return a game that stops at the rare case `name`.

        The first few games have the setup of `first_try`, and later games any of these setups.
        `is_wanted` has to accept the last position. Raise `BadInput` if the search gives up.
        """
        plugin, seeking, rng = self.plugin, self._scenario_for(name), Random(first_try.seed)
        (case,) = [case for case in plugin.coverage.rare_cases if case.name == name]
        scenario = evolve(
            first_try,
            bots=seeking.bots,
            components=seeking.components if first_try.components is None else first_try.components,
            reaches=seeking.reaches,
            max_actions=_LONGEST_SEARCHED_GAME,
        )
        for tries in range(_MOST_GAMES_SEARCHED):
            games = play_scenario(plugin, scenario).positions
            if found := [
                at for at, each in enumerate(games) if case.is_in(each) and is_wanted(each)
            ]:
                return Playthrough(plugin, scenario, games[: rng.choice(found) + 1])
            scenario = evolve(scenario, seed=rng.getrandbits(32))
            if tries >= _TRIES_WITH_THE_FIRST_SETUP:
                rulings, seating = self.random_readings(rng), rng.choice(self.seatings)
                options = plugin.generator.random_options(seating.players, rng)
                scenario = evolve(scenario, seating=seating, rulings=rulings, options=options)
        why = "the other arguments may rule it out"
        raise BadInput(
            f'"{name}" is in none of {_MOST_GAMES_SEARCHED} games; {why}', place="rare_case"
        )
