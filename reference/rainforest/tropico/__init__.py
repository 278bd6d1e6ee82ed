"""Tropico: a memory game with cards, for two to eight players."""

from collections.abc import Mapping, Sequence
from typing import Any

from rainforest._records.judge import game_from_record
from rainforest.tropico._bots import BOTS
from rainforest.tropico._components import load_components, stand_in
from rainforest.tropico._dealing import checked_components, new_game, with_components
from rainforest.tropico._deck import Deck
from rainforest.tropico._game import AllRulings, Game, Rulings, View, right_answer
from rainforest.tropico._log import RECORDS, action_from_json
from rainforest.tropico._messages import to_json, view_from_json
from rainforest.tropico._resampling import resample
from rainforest_spec.tropico.events import (
    Agreed,
    Answered,
    AnyEvent,
    Asked,
    Buried,
    CardsWon,
    Checked,
    Opened,
    OutOfCards,
    PlayOff,
    Revealed,
    Won,
)
from rainforest_spec.tropico.state import Answer, Card, Face, Question

__all__ = [
    "BOTS",
    "Action",
    "Agreed",
    "AllRulings",
    "Answer",
    "Answered",
    "AnyEvent",
    "Asked",
    "Buried",
    "Card",
    "CardsWon",
    "Checked",
    "Deck",
    "Face",
    "Game",
    "Opened",
    "OutOfCards",
    "PlayOff",
    "Question",
    "Revealed",
    "Rulings",
    "View",
    "Won",
    "action_from_json",
    "from_record",
    "load_components",
    "new_game",
    "resample",
    "right_answer",
    "stand_in",
    "to_json",
    "view_from_json",
]

Action = Answer
"""Any action. Tropico has only one kind."""


def from_record(
    record: Mapping[str, Any], *, components: Deck | Sequence[Card] | None = None
) -> Game:
    """Check every step of a record, and return the game at its end.

    Args:
        record: A record or a position, as parsed from JSON.
        components: The 40 cards of the box, for a record that does not list them.

    Raises:
        BadInput: If the record cannot be read.
        RuleError: If the record breaks a rule, or its deck cannot come from the components.
    """
    game: Game = game_from_record(RECORDS, record)
    return game if components is None else with_components(game, checked_components(components))
