"""Costa Rica: push your luck on a hex board, for two to five players."""

from collections.abc import Mapping
from typing import Any, cast

from rainforest._records.judge import game_from_record
from rainforest.costa_rica._engine.bots import BOTS
from rainforest.costa_rica._engine.box import unseen_tiles
from rainforest.costa_rica._engine.components import load_components, stand_in
from rainforest.costa_rica._engine.dealing import new_game
from rainforest.costa_rica._engine.game import Game
from rainforest.costa_rica._engine.resampling import resample
from rainforest.costa_rica._engine.score import Score, score
from rainforest.costa_rica._engine.view import View
from rainforest.costa_rica._engine.writing import to_json
from rainforest.costa_rica._kit import KIT
from rainforest.costa_rica._logs.log import action_from_json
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
    return cast(Game, game_from_record(KIT, record))
