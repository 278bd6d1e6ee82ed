"""Costa Rica

Two to five players lead groups of explorers into a rainforest of face-down tiles, to count its
animals. Each round, one player turns up tiles one by one. After every tile, everybody in the group
has a chance to take all that has turned up. Taking costs an explorer, and you have only six.
Waiting makes the haul bigger, but a rival may take it first, and a second threat ends the round.

Many animals of one species score well, and so does one of each. The highest score wins.
"""

from rainforest_spec.clause import by_name
from rainforest_spec.costa_rica import (
    board,
    dead_ends,
    ending,
    exploring,
    offers,
    rounds,
    scoring,
    setup,
    threats,
    tiles,
    turns,
    two_colors,
    visibility,
    winning,
)

TOPICS = (
    tiles,
    board,
    setup,
    exploring,
    offers,
    threats,
    dead_ends,
    rounds,
    ending,
    scoring,
    winning,
    two_colors,
    visibility,
    turns,
)
"""The modules that hold clauses, in reading order."""

RULINGS = by_name(dead_ends.DEAD_END, scoring.SCORE_CAP, two_colors.TWO_COLOR_TIEBREAK)
"""The rulings that can be switched, by name, in the order in which a record lists them."""

SECTIONS = (
    "Components",
    "Setup",
    "Terrain and Threats",
    "Game Play",
    "Claiming Tiles",
    "Passing and Revealing More Tiles",
    "Threats",
    "More on Explorers",
    "Scoring",
    "End of the Game",
    "Two-player Variant",
)
"""The sections of the rulebook that clauses cite, in its order."""
