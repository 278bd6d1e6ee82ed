"""The circumstances in which each check has to be made, and a game marked with them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._scenarios.plugin import Seating, SuitePlugin


def _seat(number: int) -> str:
    return f"seat {number}"


def all_circumstances(plugin: SuitePlugin) -> list[str]:
    """Each stage, situation, player count, variant, reading and seat of a game."""
    testing, counts = plugin, plugin.rules.player_counts
    readings = [
        (name, each) for name, ruling in plugin.rules.rulings.items() for each in ruling.readings
    ]
    return [
        *testing.stages,
        *(case.name for case in testing.situations),
        *(f"{players} players" for players in counts),
        *plugin.rules.variants,
        *(f"{name}={reading}" for name, reading in readings),
        *map(_seat, range(counts[-1])),
    ]


def situations_of(plugin: SuitePlugin, game: AnyGame, earlier: frozenset[str]) -> frozenset[str]:
    """Those that a game is in, given those of a step ago. Each lasts to the end of a round."""
    lasting = frozenset() if plugin.is_between_rounds(game) else earlier
    events = {type(event) for event in game.events}
    for case in plugin.situations:
        if case.event in events and any(
            case.holds(event, game) for event in game.events if type(event) is case.event
        ):
            lasting |= {case.name}
    return lasting


@frozen
class Walk:
    """A game with the circumstances of each position. A moment is an index into `games`.

    Attributes:
        table: The circumstances that hold throughout.
        aimed_at: The situations in which this game has to make every check afresh.
    """

    plugin: SuitePlugin
    games: Sequence[AnyGame]
    table: Sequence[str]
    stages: Sequence[str]
    situations: Sequence[frozenset[str]]
    aimed_at: Collection[str]

    @classmethod
    def of(
        cls,
        plugin: SuitePlugin,
        games: Sequence[AnyGame],
        seating: Seating,
        aimed_at: Collection[str],
    ) -> "Walk":
        """Mark the positions of a game."""
        players, variant = seating
        readings = (f"{name}={reading}" for name, reading in games[0].rulings.items())
        table = [f"{players} players", *variant, *readings]
        stages = list(map(plugin.stage, games))
        situations = [frozenset[str]()]
        for game in games:
            situations.append(situations_of(plugin, game, situations[-1]))
        return cls(plugin, games, table, stages, situations[1:], aimed_at)

    @property
    def actions(self) -> Sequence[Any]:
        """The action after each moment but the last."""
        return self.games[-1].actions

    def turns(self) -> list[tuple[int, int]]:
        """Each moment, with the seat that has just acted, or at the start one that is to."""
        seats = [self.games[0].to_act[0], *(action.player for action in self.actions)]
        return list(enumerate(seats))

    def cells(self, moment: int) -> set[tuple[str, str]]:
        """The moment's stage, by itself and with each situation that is aimed at."""
        aimed = self.situations[moment].intersection(self.aimed_at)
        return {(self.stages[moment], situation) for situation in ("", *aimed)}

    def first_moments(self) -> list[int]:
        """The first moment in each cell."""
        firsts: dict[tuple[str, str], int] = {}
        for moment in range(len(self.games)):
            for cell in self.cells(moment):
                firsts.setdefault(cell, moment)
        return sorted(set(firsts.values()))

    def met(self, checked: Iterable[tuple[int, int]]) -> set[str]:
        """The circumstances that a check meets if it is made at these moments, on these seats."""
        met: set[str] = set()
        for moment, seat in checked:
            met.update((self.stages[moment], _seat(seat)), self.situations[moment], self.table)
        return met
