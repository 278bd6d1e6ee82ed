"""Tropico

A memory game for two to eight players. Cards with coloured animals are turned over one on top of
another, and everybody tries to remember them. Then comes a question about the pile, which all
answer in secret. If all say the same, the pile grows and is harder to remember. If not, it is
checked, and those who were right win a card.

The first player to have five cards, and more than anybody else, wins.
"""

from rainforest_spec.clause import by_name
from rainforest_spec.tropico import (
    answering,
    cards,
    ending,
    questions,
    resolving,
    setup,
    turns,
    visibility,
)

TOPICS = (cards, setup, questions, answering, resolving, ending, visibility, turns)
"""The modules that hold clauses, in reading order."""

RULINGS = by_name(
    ending.EMPTY_PILE,
    resolving.SHORT_PILE,
    ending.TIE_PLAY_ON,
    questions.AS_MANY,
    questions.POSITION_FROM,
)
"""The rulings that can be switched, by name, in the order in which a record lists them."""

SECTIONS = (
    "Components",
    "Setup",
    "Gameplay: Reveal the first cards",
    "Gameplay: Answer the question",
    "Gameplay: Reveal the answers",
    "Gameplay: Continue",
    "End of the Game",
)
"""The sections of the rulebook that clauses cite, in its order."""
