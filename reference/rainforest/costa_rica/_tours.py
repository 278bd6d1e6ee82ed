"""The games of Costa Rica that the suite makes up.

Each seed is one with which the game reaches the cases of its aim under the default readings, and a
test holds it to that. After a change to a bot, try other seeds until the test passes.
"""

from types import MappingProxyType

from attrs import evolve

from rainforest._scenarios.plugin import Aim, Seating, Tour
from rainforest.costa_rica._aims import AIMS, SIX_SPECIES, TOUCANS
from rainforest_spec.costa_rica.state import Tile

_AIM = {aim.name: aim for aim in AIMS}
_TWO_COLORS: Seating = (2, {"two_colors": True})
_BEST_COLOR = {"two_color_tiebreak": "best_color"}
_LAST_OFFERED = {"dead_end": "last_offered_takes"}
_DISCARD = {"dead_end": "discard"}
_NO_CAP = {"score_cap": "none"}

_ORDINARY = Aim("ordinary play", ("a threat on offer",), ("careful",))
_LONG_PATHS = Aim("long paths", ("a player skipped as leader",), ("patient", "dead-ender"))
_PASSED_ON = Aim("dead ends", (), ("cornerer",), rulings=_LAST_OFFERED)
_SOME_THREATS = SIX_SPECIES[:54] + (Tile("forest", ("monkey",), True),) * 18
_LOST_GROUPS = evolve(_AIM["lost groups"], tempers=("patient",), components=_SOME_THREATS)
_FORCED_COLOR = evolve(
    _AIM["threats with two colours"],
    cases=("a forced choice of colour", "a second threat on a dead end"),
)
_ONE_ROUND = Aim("one long round", ("the longest round",), ("sweeper",), SIX_SPECIES)
_ONE_HERD = Aim("one herd", ("the longest round", "the largest herd"), ("sweeper",), TOUCANS)

TOURS = (
    Tour("2-players", _AIM["threats"], (2, {}), seed=30),
    Tour("3-players", _ORDINARY, (3, {}), seed=4, options={"first": 2}),
    Tour("4-players", _AIM["cut-offs"], (4, {}), seed=7, options={"first": 1}),
    Tour("5-players", _LONG_PATHS, (5, {}), seed=2, options={"first": 4}),
    Tour("two-colors", _FORCED_COLOR, _TWO_COLORS, seed=0),
    Tour("tight-spots", _AIM["tight spots"], (3, {}), seed=227),
    Tour("bare-board", _AIM["a bare board"], (2, {}), seed=0),
    Tour("lost-groups", _LOST_GROUPS, (2, {}), seed=14),
    Tour("last-offered", _PASSED_ON, (3, {}), seed=13),
    Tour("ties", _AIM["ties"], (3, {}), seed=4),
    Tour("dead-heat", _AIM["dead heats"], (2, {}), seed=1),
    Tour("two-colors-tie", _AIM["ties with two colours"], _TWO_COLORS, seed=5, prefers=_BEST_COLOR),
    Tour("largest-herd", _ONE_HERD, (2, {}), seed=0, prefers=_NO_CAP),
)

VIEWS_IDS = MappingProxyType(
    {"2-players": "dead-ender", "3-players": "careful", "two-colors": "patient"}
)

# One herd is far too large for a table of points, and the sets alone are too much for a byte.
_RICH = evolve(_ONE_ROUND, components=SIX_SPECIES[:33] + TOUCANS[:39])
# The herd is a round number, at which a counter that is too short wraps to 0.
_HERD_OF_64 = Aim("a herd of 64", (), ("hoarder",), TOUCANS)
_ALL_THREATS = Aim(
    "nothing but threats", (), ("sweeper",), (Tile("wetland", ("frog",), True),) * 72
)

EXTREMES = (
    Tour("herd-of-64", _HERD_OF_64, (2, {}), seed=0),
    Tour("uncapped-herd", _HERD_OF_64, (2, {}), seed=0, prefers=_NO_CAP | _DISCARD),
    Tour("lost-groups", _LOST_GROUPS, (3, {}), seed=52),
    Tour("most-discards", _ALL_THREATS, (4, {}), seed=0),
    Tour("3-players", _RICH, (3, {}), seed=0, prefers=_NO_CAP | _LAST_OFFERED),
    Tour("all-given-up", _RICH, (3, {}), seed=0, options={"first": 2}, prefers=_DISCARD),
    Tour("4-players", _RICH, (4, {}), seed=0, options={"first": 3}, prefers=_NO_CAP),
    Tour("5-players", _RICH, (5, {}), seed=0, options={"first": 4}, prefers=_NO_CAP),
    Tour(
        "two-colors",
        _RICH,
        _TWO_COLORS,
        seed=0,
        options={"first": 1},
        prefers=_NO_CAP | _BEST_COLOR,
    ),
)
