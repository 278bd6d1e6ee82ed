"""Costa Rica: push your luck on a hex board, for two to five players."""

from collections.abc import Mapping
from typing import Any, cast

from rainforest._records.judge import game_from_record
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._components import load_components, stand_in
from rainforest.costa_rica._dealing import new_game, unseen_tiles
from rainforest.costa_rica._game import Game, Score, View, score, to_json
from rainforest.costa_rica._log import RECORDS, action_from_json
from rainforest.costa_rica._resampling import resample
from rainforest_spec.costa_rica.state import Action, Cell, Group, Pass, Reveal, Take, Tile

__all__ = [
    "BOTS",
    "Action",
    "Cell",
    "Game",
    "Group",
    "Pass",
    "Reveal",
    "Score",
    "Take",
    "Tile",
    "View",
    "action_from_json",
    "from_record",
    "load_components",
    "new_game",
    "resample",
    "score",
    "stand_in",
    "to_json",
    "unseen_tiles",
]


def from_record(record: Mapping[str, Any]) -> Game:
    """The game at the end of a record, which is checked on the way.

    Raises:
        BadInput: If the record cannot be read.
        RuleError: If it breaks a rule.
    """
    return cast(Game, game_from_record(RECORDS, record))
