"""The scenarios of Costa Rica: the games that the suite plays, and ways to reach each rare case.

Each seed of `SCENARIOS` was picked so that the game reaches its rare cases under the default
readings, and a test checks that. After a change to a bot, try other seeds until that test passes.
"""

from attrs import evolve

from rainforest._engine.ruleset import Seating
from rainforest._scenarios.scenario import (
    Check,
    Scenario,
    chosen_games,
    illegal_actions_and_views,
    state_only,
)
from rainforest_spec.costa_rica.state import Tile

_TWO_COLORS = Seating(2, {"two_colors": True})
_BEST_COLOR = {"two_color_tiebreak": "best_color"}
_LAST_OFFERED = {"dead_end": "last_offered_takes"}
_DISCARD = {"dead_end": "discard"}
_NO_CAP = {"score_cap": "none"}

_TOUCANS = (Tile("highland", ("toucan", "toucan")),) * 72
_SIX_SPECIES = (
    Tile("highland", ("toucan", "jaguar")),
    Tile("wetland", ("basilisk", "frog")),
    Tile("forest", ("monkey", "beetle")),
) * 24
_MONKEY, _THREAT = Tile("forest", ("monkey",)), Tile("forest", ("monkey",), threat=True)
_HALF_THREATS = (_MONKEY, _THREAT) * 36

_THREATS = Scenario(
    "threats",
    ["dead-ender"],
    reaches=[
        "a second threat with nothing to keep",
        "a player skipped as leader",
        "the same leader twice",
    ],
)
_AMBUSHES = Scenario(
    "ambushes", ["ambusher"], components=_HALF_THREATS, reaches=["a second threat on a dead end"]
)
_TIGHT_SPOTS = evolve(_AMBUSHES, title="tight spots", bots=["cornerer"])
_CUT_OFFS = Scenario(
    "cut-offs",
    ["spoiler"],
    reaches=["a group cut off by another", "a stolen corner", "several groups cut off at once"],
)
_BARE_BOARD = Scenario(
    "a bare board",
    ["sweeper"],
    components=_SIX_SPECIES,
    reaches=["the last tile taken", "a forced take at a dead end", "two sets in one pile"],
)
_LOST_GROUPS = Scenario(
    "lost groups",
    ["cornerer"],
    components=_SIX_SPECIES,
    rulings=_DISCARD,
    reaches=["a group lost at a dead end"],
)
_TIES = Scenario(
    "ties",
    ["random", "hasty"],
    components=_TOUCANS,
    reaches=["a tie on points", "a tie broken", "more than seven of a species"],
)
_DEAD_HEATS = Scenario(
    "dead heats", ["hasty"], Seating(2), components=_TOUCANS, reaches=["a shared win"]
)
_TWO_COLOR_TIES = Scenario(
    "ties with two colours",
    ["random"],
    _TWO_COLORS,
    components=_TOUCANS,
    reaches=["a tie with two colours"],
)
_TWO_COLOR_THREATS = Scenario(
    "threats with two colours", ["patient"], _TWO_COLORS, reaches=["a forced choice of colour"]
)

# A rare case has to come with varied animals. If all were toucans, the largest herd would equal the
# total, and an engine that breaks ties by the total would pass.
_VARIED_THREATS = tuple(
    evolve(tile, threat=number % 2 == 0) for number, tile in enumerate(_SIX_SPECIES)
)

RARE_CASE_SCENARIOS = (
    _THREATS,
    evolve(_AMBUSHES, components=_VARIED_THREATS),
    _CUT_OFFS,
    evolve(_BARE_BOARD, reaches=[*_BARE_BOARD.reaches, "more than seven of a species"]),
    _LOST_GROUPS,
    Scenario("close finishes", reaches=["a tie on points", "a tie broken", "a shared win"]),
    Scenario("close finishes", seating=_TWO_COLORS, reaches=["a tie with two colours"]),
    _TWO_COLOR_THREATS,
)

_LOST_GROUPS_AND_THREATS = evolve(
    _LOST_GROUPS, bots=["patient"], components=_SIX_SPECIES[:54] + (_THREAT,) * 18
)

# Between them, these games meet every coverage point with every check.
_FULLY_CHECKED = (
    evolve(
        _THREATS,
        seating=Seating(2),
        seed=30,
        cases={
            **illegal_actions_and_views("2-players", views_name="dead-ender"),
            "illegal-actions.look-alikes": Check.LOOK_ALIKES,
            "views.after-refusals.2-players": Check.VIEWS_AFTER_REFUSALS,
        },
    ),
    Scenario(
        "ordinary play",
        ["careful"],
        Seating(3),
        seed=4,
        options={"first": 2},
        reaches=["a threat on offer"],
        cases=illegal_actions_and_views("3-players", views_name="careful"),
    ),
    evolve(
        _CUT_OFFS,
        seating=Seating(4),
        seed=7,
        options={"first": 1},
        cases=illegal_actions_and_views("4-players"),
    ),
    Scenario(
        "long paths",
        ["patient", "dead-ender"],
        Seating(5),
        seed=2,
        options={"first": 4},
        reaches=["a player skipped as leader"],
        cases=illegal_actions_and_views("5-players"),
    ),
    evolve(
        _TWO_COLOR_THREATS,
        reaches=["a forced choice of colour", "a second threat on a dead end"],
        cases={
            **illegal_actions_and_views("two-colors", views_name="patient"),
            "views.after-refusals.two-colors": Check.VIEWS_AFTER_REFUSALS,
        },
    ),
    evolve(
        _TIGHT_SPOTS, seating=Seating(3), seed=227, cases=illegal_actions_and_views("tight-spots")
    ),
    evolve(_BARE_BOARD, seating=Seating(2), cases=illegal_actions_and_views("bare-board")),
    evolve(
        _LOST_GROUPS_AND_THREATS,
        seating=Seating(2),
        seed=14,
        cases=illegal_actions_and_views("lost-groups"),
    ),
    Scenario(
        "dead ends",
        ["cornerer"],
        Seating(3),
        seed=13,
        rulings=_LAST_OFFERED,
        cases=illegal_actions_and_views("last-offered"),
    ),
    evolve(_TIES, seating=Seating(3), seed=4, cases=illegal_actions_and_views("ties")),
    evolve(_DEAD_HEATS, seed=1, cases=illegal_actions_and_views("dead-heat")),
    evolve(
        _TWO_COLOR_TIES,
        seed=5,
        preferred_rulings=_BEST_COLOR,
        cases=illegal_actions_and_views("two-colors-tie"),
    ),
    Scenario(
        "one herd",
        ["sweeper"],
        Seating(2),
        components=_TOUCANS,
        preferred_rulings=_NO_CAP,
        reaches=["the longest round", "the largest herd"],
        cases=illegal_actions_and_views("largest-herd"),
    ),
)

# The herd is a round number, at which a counter that is too short wraps to 0.
_HERD_OF_64 = Scenario("a herd of 64", ["hoarder"], Seating(2), components=_TOUCANS)
# One herd is far too large for a table of points, and the sets alone are too much for a byte.
_ONE_LONG_ROUND = Scenario(
    "one long round",
    ["sweeper"],
    components=_SIX_SPECIES[:33] + _TOUCANS[:39],
    reaches=["the longest round"],
)

_EXTREMES = (
    evolve(_HERD_OF_64, cases=state_only("herd-of-64")),
    evolve(_HERD_OF_64, preferred_rulings=_NO_CAP | _DISCARD, cases=state_only("uncapped-herd")),
    evolve(_LOST_GROUPS_AND_THREATS, seating=Seating(3), seed=52, cases=state_only("lost-groups")),
    Scenario(
        "nothing but threats",
        ["sweeper"],
        Seating(4),
        components=(Tile("wetland", ("frog",), threat=True),) * 72,
        cases=state_only("most-discards"),
    ),
    *(
        evolve(
            _ONE_LONG_ROUND,
            seating=seating,
            options={"first": first},
            preferred_rulings=preferred,
            cases=state_only(name),
        )
        for name, seating, first, preferred in [
            ("3-players", Seating(3), 0, _NO_CAP | _LAST_OFFERED),
            ("all-given-up", Seating(3), 2, _DISCARD),
            ("4-players", Seating(4), 3, _NO_CAP),
            ("5-players", Seating(5), 4, _NO_CAP),
            ("two-colors", _TWO_COLORS, 1, _NO_CAP | _BEST_COLOR),
        ]
    ),
)

_TWO_SPECIES = tuple(
    Tile("highland", (species,) * count) for species in ("toucan", "jaguar") for count in (1, 2)
)

_COMBINATIONS = (
    # These games have piles that score differently, but that agree in a total, in capped counts, or
    # in counts that run together. A score that is cached under such a key comes back wrongly.
    Scenario(
        "many similar piles",
        ["random"],
        Seating(5),
        seed=2026,
        components=_TWO_SPECIES * 18,
        cases={"similar-piles.small": Check.STATE},
    ),
    Scenario(
        "two large piles",
        ["hoarder"],
        Seating(2),
        seed=3,
        components=_SIX_SPECIES,
        cases={"similar-piles.large": Check.STATE},
    ),
    # These short games have nearly every combination of a stage, a number of ways on, a lone
    # explorer and a threat, for leaks that need several things at once.
    *(
        Scenario(
            "a short game",
            bots,
            Seating(2),
            seed=seed,
            cases={f"views.every-move.{number}": Check.VIEWS_AT_EVERY_MOVE},
        )
        for number, bots, seed in [
            (1, ["random"], 956),
            (2, ["random"], 854),
            (3, ["spoiler", "random"], 1183),
        ]
    ),
)

SCENARIOS = (*_EXTREMES, *_FULLY_CHECKED, *_COMBINATIONS, *chosen_games(__package__))
