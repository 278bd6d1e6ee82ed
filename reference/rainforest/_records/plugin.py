"""The tools read and judge one game's records through the `RecordPlugin` in this module."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import ActionT, GameT, Ruleset
from rainforest._engine.rulings import rulings_cited
from rainforest._engine.terms import Grid
from rainforest._io.values import Json
from rainforest._records.diagnosis import Diagnosis
from rainforest._records.log import Log, Options
from rainforest._records.state_fields import Field
from rainforest_spec.ids import ClauseId


@frozen
class RareCase:
    """A rare case is something that ordinary play seldom reaches, such as a tie.

    The case arises when an event of type `event` occurs and `holds(event, game)` is true.
    """

    name: str
    event: type
    holds: Callable[[Any, Any], object] = lambda event, game: True

    def is_in(self, game: AnyGame) -> bool:
        """Return True if the game's last action caused this rare case, such as a tie."""
        return any(type(each) is self.event and self.holds(each, game) for each in game.events)


@frozen(eq=False, repr=False)
class RecordPlugin(Generic[GameT, ActionT]):
    """This plugin has what the tools must know of one game to read and judge its records.

    Attributes:
        open: Starts to follow a log, given its setup, its steps and the options.
        fields: The fields of a reported state, by name.
        quirks: The names of the quirks that the game's logs can have.
        rare_cases: The rare cases that a report counts.
        unobservable: The clauses that ordinary logs cannot show.
        grid_clause: The clause that a log in other coordinates is likely to break first.
        likely_grids: Returns coordinates to try on a setup and steps that make no sense in ours.
        rulings_met: Returns the rulings that can have mattered, given the last position and the
            clauses that fired.
        idle_rulings: Returns the rulings under whose every reading these positions would arise.
    """

    rules: Ruleset[GameT, ActionT]
    diagnosis: Diagnosis[GameT, ActionT]
    open: Callable[[Json, list[Json], Options], Log[GameT]]
    fields: Mapping[str, Field]
    quirks: Sequence[str]
    rare_cases: Sequence[RareCase]
    unobservable: Collection[str]
    grid_clause: ClauseId | None = None
    likely_grids: Callable[[Json, list[Json]], Iterable[Grid]] = lambda setup, steps: ()
    rulings_met: Callable[[GameT, set[str]], Iterable[str]] = lambda _, fired: rulings_cited(fired)
    idle_rulings: Callable[[Sequence[GameT]], Iterable[str]] = lambda positions: ()
