"""The games of Tropico that the suite makes up.

Each seed is one with which the game reaches the cases of its aim under the default readings, and a
test holds it to that. After a change to a bot, try other seeds until the test passes.
"""

from random import Random
from types import MappingProxyType

from attrs import evolve

from rainforest._scenarios.plugin import Aim, Tour
from rainforest.tropico._aims import AIMS
from rainforest.tropico._deck import Deck
from rainforest.tropico._decks import ANY_DECK, OTHER_WORDS, deck_in
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.state import Card, Question

_AIM = {aim.name: aim for aim in AIMS}
_TIED_ONLY = {"tie_play_on": "tied_only"}
_SEAT_ORDER = {"short_pile": "seat_order"}
_OTHER_QUESTIONS = {"as_many": "at_least", "position_from": "top"}
_NO_WINNER = {"empty_pile": "no_winner"}
_OTHER_READINGS = _SEAT_ORDER | _OTHER_QUESTIONS | _NO_WINNER
_RED_PARROTS = Deck([Card("parrot", "red", Question("count", of)) for of in ("red", "parrot")] * 20)

_CLOSE_GAME = Aim("a close game", ("a play-off",), ("rival",))
_ORDINARY = Aim("ordinary play", ("an agreement", "cards won"), ("forgetful",))
_SITTING_OUT = Aim(
    "sitting out",
    ("a player who sits out", "a player who drops out"),
    ("rival",),
    rulings=_TIED_ONLY,
)
_LAST_CARD = evolve(
    _AIM["the last card"],
    cases=("the last question", "the only card buried", "a win with the last card"),
)
_SECOND_TIME = Aim("buried cards", ("a buried card on the pile",), ("follower",))
_TOO_FEW = evolve(_AIM["the last card"], cases=("too few cards to pay",))
_TALL = Aim("the tallest pile", ("the tallest pile",), ("quick climber",), _RED_PARROTS)
_ENDLESS_TIE = Aim("an endless tie", ("the highest score",), ("pacer",))
_OWN_WORDS = Aim("other words", (), ("sharp", "forgetful"), deck_in(OTHER_WORDS, Random(0)))
_OWN_ANSWERS = Aim(
    "own answers",
    ("a card with its own answers",),
    ("random",),
    deck_in(OTHER_WORDS, Random(1), own_answers=0.7),
)

TOURS = (
    Tour("2-players", _AIM["dead heats"], (2, {}), seed=9),
    Tour("3-players", _AIM["play-offs"], (3, {}), seed=4),
    Tour("4-players", _ORDINARY, (4, {}), seed=2),
    Tour("5-players", _CLOSE_GAME, (5, {}), seed=2),
    Tour("6-players", evolve(_CLOSE_GAME, cases=()), (6, {}), seed=2),
    Tour("7-players", evolve(_ORDINARY, cases=()), (7, {}), seed=3, prefers=_OTHER_QUESTIONS),
    Tour("8-players", _CLOSE_GAME, (8, {}), seed=0),
    Tour("sitting-out", _SITTING_OUT, (4, {}), seed=9),
    Tour("burials", _AIM["burials"], (2, {}), seed=0),
    Tour("second-time-round", _SECOND_TIME, (2, {}), seed=10),
    Tour("comparisons", _AIM["comparisons"], (2, {}), seed=6),
    Tour(
        "no-winner",
        evolve(_TALL, cases=("the tallest pile", "no winner")),
        (2, {}),
        seed=0,
        prefers=_NO_WINNER,
    ),
    Tour("last-card", _LAST_CARD, (2, {}), seed=8),
    Tour("too-few-cards", _TOO_FEW, (3, {}), seed=0, prefers=_SEAT_ORDER),
    Tour("highest-score", _ENDLESS_TIE, (3, {}), seed=0),
    Tour("gaps", _AIM["gaps"], (2, {}), seed=6, features=[ANY_DECK]),
    Tour("own-answers", _OWN_ANSWERS, (3, {}), seed=21, features=[ANY_DECK]),
)

VIEWS_IDS = MappingProxyType(
    {"2-players": "rival", "3-players": "forgetful", "4-players": "random"}
)

_EVERY_HEIGHT = evolve(_TALL, tempers=("climber",))
_TALL_IN_OWN_WORDS = evolve(
    _EVERY_HEIGHT,
    components=Deck(
        [Card("tree frog", "grün", Question("count", "grün"))] * CARDS_IN_DECK,
        OTHER_WORDS.animals,
        OTHER_WORDS.colors,
        OTHER_WORDS.ranges,
    ),
)
_STALLED = Aim("many burials", (), ("staller",), _RED_PARROTS)

EXTREMES = (
    Tour("every-height", _EVERY_HEIGHT, (3, {}), seed=0),
    Tour("longest-game", _STALLED, (2, {}), seed=0),
    Tour("other-words", _OWN_WORDS, (3, {}), seed=0, features=[ANY_DECK]),
    Tour("other-ranges", _TALL_IN_OWN_WORDS, (4, {}), seed=0, features=[ANY_DECK]),
    *(
        Tour(
            f"tallest-pile-{players}",
            _TALL,
            (players, {}),
            seed=0,
            prefers=_OTHER_READINGS | _TIED_ONLY,
        )
        for players in range(4, 9)
    ),
    *(
        Tour(
            f"highest-score-{players}", _ENDLESS_TIE, (players, {}), seed=0, prefers=_OTHER_READINGS
        )
        for players in range(4, 9)
    ),
)
