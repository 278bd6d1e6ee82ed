"""Costa Rica: push your luck on a hex board, for two to five players."""

from collections.abc import Mapping, Sequence
from typing import Any

from rainforest._records.judge import game_from_record
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._components import load_components, stand_in
from rainforest.costa_rica._dealing import checked_components, new_game, with_components
from rainforest.costa_rica._game import AllRulings, Game, Rulings, Score, View, score
from rainforest.costa_rica._log import RECORDS, action_from_json
from rainforest.costa_rica._messages import to_json, view_from_json
from rainforest.costa_rica._resampling import resample, unseen_tiles
from rainforest_spec.costa_rica.events import (
    Abandoned,
    AnyEvent,
    CutOff,
    DeadEnd,
    Flipped,
    GameStarted,
    GroupMoved,
    LeadPassed,
    MustChoose,
    Offered,
    OutOfExplorers,
    OutOfTiles,
    Passed,
    Scored,
    SecondThreat,
    Taken,
    Won,
)
from rainforest_spec.costa_rica.state import Action, Cell, Group, Pass, Reveal, Take, Tile

__all__ = [
    "BOTS",
    "Abandoned",
    "Action",
    "AllRulings",
    "AnyEvent",
    "Cell",
    "CutOff",
    "DeadEnd",
    "Flipped",
    "Game",
    "GameStarted",
    "Group",
    "GroupMoved",
    "LeadPassed",
    "MustChoose",
    "Offered",
    "OutOfExplorers",
    "OutOfTiles",
    "Pass",
    "Passed",
    "Reveal",
    "Rulings",
    "Score",
    "Scored",
    "SecondThreat",
    "Take",
    "Taken",
    "Tile",
    "View",
    "Won",
    "action_from_json",
    "from_record",
    "load_components",
    "new_game",
    "resample",
    "score",
    "stand_in",
    "to_json",
    "unseen_tiles",
    "view_from_json",
]


def from_record(record: Mapping[str, Any], *, components: Sequence[Tile] | None = None) -> Game:
    """Check every step of a record, and return the game at its end.

    Args:
        record: A record or a position, as parsed from JSON.
        components: The 72 tiles of the box, for a record that does not list them.

    Raises:
        BadInput: If the record cannot be read.
        RuleError: If the record breaks a rule, or its deal cannot come from the components.
    """
    game: Game = game_from_record(RECORDS, record)
    return game if components is None else with_components(game, checked_components(components))
