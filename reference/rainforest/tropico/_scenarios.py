"""The scenarios of Tropico: the games that the suite plays, and ways to reach each rare case.

Each seed of `SCENARIOS` was picked so that the game reaches its rare cases under the default
readings, and a test checks that. After a change to a bot, try other seeds until that test passes.
"""

from itertools import cycle, islice, permutations, product
from random import Random

from attrs import evolve

from rainforest._engine.ruleset import Seating
from rainforest._scenarios.scenario import (
    Check,
    Scenario,
    chosen_games,
    illegal_actions_and_views,
    state_only,
)
from rainforest.tropico._deck import Deck
from rainforest.tropico._generator import ANY_DECK, OTHER_WORDS, random_deck
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.ending import EMPTY_PILE
from rainforest_spec.tropico.resolving import SHORT_PILE
from rainforest_spec.tropico.state import Card, Question

_TIED_ONLY = {"tie_play_on": "tied_only"}
_SEAT_ORDER = {"short_pile": "seat_order"}
_OTHER_QUESTIONS = {"as_many": "at_least", "position_from": "top"}
_NO_WINNER = {"empty_pile": "no_winner"}
_OTHER_READINGS = _SEAT_ORDER | _OTHER_QUESTIONS | _NO_WINNER

_ANIMALS = ["frog"] * 4 + ["parrot"] * 36
_FEW_FROGS = Deck([Card(animal, "red", Question("as_many", "frog", "blue")) for animal in _ANIMALS])
_COUNTING = Deck([Card(animal, "red", Question("count", "parrot")) for animal in _ANIMALS])
_RANGES_WITH_GAPS = evolve(_COUNTING, ranges=("0-2", "3", "7+"))
_RED_PARROTS = Deck([Card("parrot", "red", Question("count", of)) for of in ("red", "parrot")] * 20)
_GREEN_TREE_FROGS = Deck(
    [Card("tree frog", "grün", Question("count", "grün"))] * CARDS_IN_DECK,
    OTHER_WORDS.animals,
    OTHER_WORDS.colors,
    OTHER_WORDS.ranges,
)

_BURIALS = Scenario(
    "burials", ["muddled"], reaches=["everybody wrong", "a buried question asked again"]
)
_GAPS = Scenario(
    "gaps",
    ["random"],
    components=_RANGES_WITH_GAPS,
    features=[ANY_DECK],
    reaches=["a count in a gap"],
)
_COMPARISONS = Scenario(
    "comparisons", ["random"], components=_FEW_FROGS, reaches=["a comparison of 0 with 0"]
)
_PLAY_OFFS = Scenario(
    "play-offs", ["leveller"], reaches=["a play-off", "a play-off past six cards", "a play-off won"]
)
_DEAD_HEATS = Scenario(
    "dead heats",
    ["sharp"],
    Seating(2),
    reaches=["a count in the top range", "an empty draw pile", "a shared win"],
)
_STALEMATES = Scenario(
    "stalemates", ["sharp"], Seating(2), rulings=_NO_WINNER, reaches=["no winner"]
)
_LAST_CARD = Scenario(
    "the last card",
    ["late finisher"],
    reaches=["the only card buried", "too few cards to pay", "a win with the last card"],
)

RARE_CASE_SCENARIOS = (
    _BURIALS,
    _GAPS,
    _COMPARISONS,
    _PLAY_OFFS,
    _DEAD_HEATS,
    _STALEMATES,
    _LAST_CARD,
)

_ORDINARY = Scenario("ordinary play", ["forgetful"])
_CLOSE_GAME = Scenario("a close game", ["rival"], reaches=["a play-off"])
_TALLEST_PILE = Scenario(
    "the tallest pile", ["quick climber"], components=_RED_PARROTS, reaches=["the tallest pile"]
)
_ENDLESS_TIE = Scenario("an endless tie", ["pacer"], reaches=["the highest score"])

# Between them, these games meet every coverage point with every check.
_FULLY_CHECKED = (
    evolve(
        _DEAD_HEATS,
        seed=9,
        cases={
            **illegal_actions_and_views("2-players", views_name="rival"),
            "illegal-actions.look-alikes": Check.LOOK_ALIKES,
            "views.after-refusals.2-players": Check.VIEWS_AFTER_REFUSALS,
        },
    ),
    evolve(
        _PLAY_OFFS,
        seating=Seating(3),
        seed=4,
        cases=illegal_actions_and_views("3-players", views_name="forgetful"),
    ),
    evolve(
        _ORDINARY,
        seating=Seating(4),
        seed=2,
        reaches=["an agreement", "cards won"],
        cases=illegal_actions_and_views("4-players", views_name="random"),
    ),
    evolve(_CLOSE_GAME, seating=Seating(5), seed=2, cases=illegal_actions_and_views("5-players")),
    evolve(
        _CLOSE_GAME,
        seating=Seating(6),
        seed=2,
        reaches=[],
        cases=illegal_actions_and_views("6-players"),
    ),
    evolve(
        _ORDINARY,
        seating=Seating(7),
        seed=3,
        preferred_rulings=_OTHER_QUESTIONS,
        cases=illegal_actions_and_views("7-players"),
    ),
    evolve(_CLOSE_GAME, seating=Seating(8), cases=illegal_actions_and_views("8-players")),
    Scenario(
        "sitting out",
        ["rival"],
        Seating(4),
        seed=9,
        rulings=_TIED_ONLY,
        reaches=["a player who sits out", "a player who drops out"],
        cases=illegal_actions_and_views("sitting-out"),
    ),
    evolve(_BURIALS, seating=Seating(2), cases=illegal_actions_and_views("burials")),
    Scenario(
        "buried cards",
        ["follower"],
        Seating(2),
        seed=10,
        reaches=["a buried card on the pile"],
        cases=illegal_actions_and_views("second-time-round"),
    ),
    evolve(
        _COMPARISONS, seating=Seating(2), seed=6, cases=illegal_actions_and_views("comparisons")
    ),
    evolve(
        _TALLEST_PILE,
        seating=Seating(2),
        preferred_rulings=_NO_WINNER,
        reaches=["the tallest pile", "no winner"],
        cases=illegal_actions_and_views("no-winner"),
    ),
    evolve(
        _LAST_CARD,
        seating=Seating(2),
        seed=8,
        reaches=["the last question", "the only card buried", "a win with the last card"],
        cases=illegal_actions_and_views("last-card"),
    ),
    evolve(
        _LAST_CARD,
        seating=Seating(3),
        preferred_rulings=_SEAT_ORDER,
        reaches=["too few cards to pay"],
        cases=illegal_actions_and_views("too-few-cards"),
    ),
    evolve(_ENDLESS_TIE, seating=Seating(3), cases=illegal_actions_and_views("highest-score")),
    evolve(_GAPS, seating=Seating(2), seed=6, cases=illegal_actions_and_views("gaps")),
    Scenario(
        "own answers",
        ["random"],
        Seating(3),
        seed=21,
        components=random_deck(OTHER_WORDS, Random(1), own_answers=0.7),
        features=[ANY_DECK],
        reaches=["a card with its own answers"],
        cases=illegal_actions_and_views("own-answers"),
    ),
)

_EXTREMES = (
    evolve(_TALLEST_PILE, bots=["climber"], seating=Seating(3), cases=state_only("every-height")),
    Scenario(
        "many burials",
        ["staller"],
        Seating(2),
        components=_RED_PARROTS,
        cases=state_only("longest-game"),
    ),
    Scenario(
        "other words",
        ["sharp", "forgetful"],
        Seating(3),
        components=random_deck(OTHER_WORDS, Random(0)),
        features=[ANY_DECK],
        cases=state_only("other-words"),
    ),
    evolve(
        _TALLEST_PILE,
        bots=["climber"],
        seating=Seating(4),
        components=_GREEN_TREE_FROGS,
        features=[ANY_DECK],
        cases=state_only("other-ranges"),
    ),
    *(
        evolve(
            scenario,
            seating=Seating(players),
            preferred_rulings=preferred,
            cases=state_only(f"{name}-{players}"),
        )
        for name, scenario, preferred in [
            ("tallest-pile", _TALLEST_PILE, _OTHER_READINGS | _TIED_ONLY),
            ("highest-score", _ENDLESS_TIE, _OTHER_READINGS),
        ]
        for players in range(4, 9)
    ),
)

# Each question differs from several others in just one part. Many are asked of the same pile, so an
# answer that is cached under too short a key comes back for the wrong question. Between them,
# the two seeds put each kind of difference between two questions in a row.
_FEW_WORDS = ("frog", "parrot", "red")
_SIMILAR_QUESTIONS = (
    *(Question("as_many", *pair) for pair in permutations(_FEW_WORDS, 2)),
    *(Question("count", word) for word in _FEW_WORDS),
    *(Question(kind, position=at) for kind in ("color_at", "animal_at") for at in (1, 2)),
)
_FEW_FACES = product(("frog", "parrot"), ("red", "blue"))
_CARDS = (Card(*face, asked) for face, asked in zip(cycle(_FEW_FACES), cycle(_SIMILAR_QUESTIONS)))
_ONE_PILE = Scenario(
    "similar questions about one pile",
    ["turn taker"],
    Seating(8),
    components=Deck(list(islice(_CARDS, CARDS_IN_DECK))),
)

_COMBINATIONS = (
    evolve(_ONE_PILE, seed=598, cases={"similar-questions.1": Check.STATE}),
    evolve(
        _ONE_PILE,
        seed=689,
        preferred_rulings=_OTHER_QUESTIONS,
        cases={"similar-questions.2": Check.STATE},
    ),
    # When the last card is also somebody's fifth, two rulings decide the winners together.
    *(
        Scenario(
            "a fifth card that the draw pile cannot pay",
            [bot],
            Seating(3),
            rulings={"empty_pile": empty, "short_pile": short},
            cases={f"last-card.{name}-{empty}-{short}": Check.STATE},
        )
        for name, bot in [("one-leader", "lone chaser"), ("two-leaders", "paired chaser")]
        for empty, short in product(EMPTY_PILE.readings, SHORT_PILE.readings)
    ),
    Scenario(
        "a short game",
        ["rival"],
        Seating(3),
        seed=6,
        cases={"views.every-move": Check.VIEWS_AT_EVERY_MOVE},
    ),
)

SCENARIOS = (*_EXTREMES, *_FULLY_CHECKED, *_COMBINATIONS, *chosen_games(__package__))
