"""All that the records, the test runner and the commands know of a game."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from attrs import frozen

from rainforest._core.coordinates import Grid
from rainforest._core.decoding import read_text
from rainforest._core.errors import BadInput
from rainforest._core.game import AnyGame
from rainforest._core.log import Log, Options
from rainforest._core.state_fields import Field
from rainforest._core.tables import Review
from rainforest._core.values import Json, Object
from rainforest_spec.clause import Ruling

Bot = Callable[[Any, int, Random], Any]
"""Chooses an action, given the game, a seat that is to act, and a source of chance."""


@frozen
class RareCase:
    """A situation worth reaching: an event of this type, for which `holds(event, game)`."""

    name: str
    event: type
    holds: Callable[[Any, Any], object] = lambda event, game: True


@frozen
class Mismatch:
    """A reported state that is wrong.

    Attributes:
        games: The reference's games from the start up to this one.
        action: The action just played, or None at the start.
        found: Every field that was reported, as its `Field` reads it.
        wrong: The names of those that differ.
    """

    games: Sequence[Any]
    action: Any
    found: Mapping[str, Any]
    wrong: Sequence[str]

    def extra_actions(self) -> list[Any]:
        """Those that were reported as legal, and are not."""
        reported = self.found["legal"] if "legal" in self.wrong else ()
        return [action for action in reported if action not in self.games[-1].legal_actions()]

    def missing_actions(self) -> list[Any]:
        """Those that are legal, and were not reported."""
        legal = self.games[-1].legal_actions() if "legal" in self.wrong else ()
        return [action for action in legal if action not in self.found["legal"]]


@frozen
class Components:
    """How a game's own tiles or cards are loaded, judged and written."""

    stand_in_csv: Callable[[], str]
    review: Callable[[Path], Review[Any]]
    telltale_names: frozenset[str]

    def resemblance(self, path: Path) -> int:
        """How many of the field names that only this game's lists have are in a file."""
        try:
            return len(
                self.telltale_names.intersection(re.findall(r"\w+", read_text(path).lower()))
            )
        except BadInput as error:
            raise error._at(str(path)) from None


@frozen
class Twin:
    """A game like another but for one thing, at whose last action some players' views are compared.

    Attributes:
        change: That one thing, in words.
        secret: Whether it has never been shown to them. If so the views must match; else differ.
        only_if: Another twin, whose views must differ for this one to count.
    """

    clause: str
    change: str
    start: AnyGame
    actions: Sequence[Any]
    viewers: tuple[int, ...]
    secret: bool
    only_if: "Twin | None" = None


@frozen
class Testing:
    """What it takes to put another engine of a game to the test.

    Attributes:
        start_clause: The clause that says that a game starts afresh.
        at_stake: The clauses behind a game's last events, the most unusual first.
        probes: Labelled actions that may be illegal in a game.
        twins: The twins of a game, given its positions and actions.
        twin_games: The players, variant and bot of each game that gets twins.
        odd_components: A lopsided box.
        odd_options: Other arguments of `new_game` to vary, given the number of players.
        outline: A game's parts, given its positions and actions.
        rebuild: A start and actions, from an old start, a number of players and some parts.
        unordered: The lists of a setup that may come in any order, each with its clause.
        left_open: Clauses that an engine need not enforce, so that what they forbid is never sent.
    """

    start_clause: str
    at_stake: Callable[[Any], list[str]]
    probes: Callable[[Any, Random], Iterable[tuple[str, Any]]]
    twins: Callable[[Sequence[Any], Sequence[Any], Random], Iterable[Twin]]
    twin_games: tuple[tuple[tuple[int, dict[str, bool]], str], ...]
    odd_components: Callable[[Random], Any]
    odd_options: Callable[[int, Random], Mapping[str, Any]]
    outline: Callable[[Sequence[Any], Sequence[Any]], Sequence[Any]]
    rebuild: Callable[[Any, int, Sequence[Any]], tuple[AnyGame, Sequence[Any]]]
    unordered: Mapping[str, str]
    left_open: tuple[str, ...] = ()


@frozen
class Kit:
    """A game, as its tools see it.

    Attributes:
        name: Its name in records and clause ids.
        topics: The spec's modules, in reading order.
        variants: The setup's switches, each with the one player count that allows it.
        quirks: The quirks that its logs can have.
        new_game: The game's own `new_game`.
        open_log: Starts following a log, from its setup, steps and options.
        fields: The fields of its state.
        rulings_met: The rulings whose reading can have mattered, given the last game and the
            clauses that were reached.
        blame: The clauses that a wrong state points to, the likeliest first.
        permits: The clauses that make a legal action legal, the likeliest first.
        unobservable: Beginnings of the ids of clauses that ordinary logs cannot show.
        grids: Coordinates to suggest to a log that makes no sense in ours.
        grid_clause: The clause that such a log is likely to break first.
    """

    name: str
    title: str
    topics: tuple[ModuleType, ...]
    player_counts: range
    variants: Mapping[str, int]
    rulings: Mapping[str, Ruling]
    quirks: tuple[str, ...]
    new_game: Callable[..., AnyGame]
    open_log: Callable[[Json, list[Json], Options], Log[Any]]
    write_action: Callable[[Any], Object]
    fields: Mapping[str, Field]
    bots: Mapping[str, Bot]
    rare_cases: tuple[RareCase, ...]
    rulings_met: Callable[[Any, set[str]], Iterable[str]]
    blame: Callable[[Mismatch], list[str]]
    permits: Callable[[Any, Any], list[str]]
    unobservable: tuple[str, ...]
    components: Components
    testing: Testing
    grids: tuple[Grid, ...] = ()
    grid_clause: str = ""
