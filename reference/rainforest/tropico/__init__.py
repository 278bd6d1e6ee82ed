"""Tropico: a memory game with cards, for two to eight players."""

from collections.abc import Mapping
from typing import Any, cast

from rainforest._records.judge import game_from_record
from rainforest.tropico._engine.bots import BOTS
from rainforest.tropico._engine.components import load_components, stand_in
from rainforest.tropico._engine.dealing import new_game
from rainforest.tropico._engine.deck import Deck
from rainforest.tropico._engine.game import Game
from rainforest.tropico._engine.resampling import resample
from rainforest.tropico._engine.right_answer import right_answer
from rainforest.tropico._engine.view import View
from rainforest.tropico._engine.writing import to_json
from rainforest.tropico._kit import KIT
from rainforest.tropico._logs.log import action_from_json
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
    return cast(Game, game_from_record(KIT, record))
