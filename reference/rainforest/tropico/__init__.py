"""Tropico: a memory game with cards, for two to eight players."""

from collections.abc import Mapping
from typing import Any, cast

from rainforest._records.judge import game_from_record
from rainforest.tropico._bots import BOTS
from rainforest.tropico._components import load_components, stand_in
from rainforest.tropico._dealing import new_game
from rainforest.tropico._deck import Deck
from rainforest.tropico._game import Game, View, right_answer, to_json
from rainforest.tropico._log import RECORDS, action_from_json
from rainforest.tropico._resampling import resample
from rainforest_spec.tropico.state import Answer, Card, Face, Question

__all__ = [
    "BOTS",
    "Action",
    "Answer",
    "Card",
    "Deck",
    "Face",
    "Game",
    "Question",
    "View",
    "action_from_json",
    "from_record",
    "load_components",
    "new_game",
    "resample",
    "right_answer",
    "stand_in",
    "to_json",
]

Action = Answer
"""Any action. Tropico has only one kind."""


def from_record(record: Mapping[str, Any]) -> Game:
    """The game at the end of a record, which is checked on the way.

    Raises:
        BadInput: If the record cannot be read.
        RuleError: If it breaks a rule.
    """
    return cast(Game, game_from_record(RECORDS, record))
