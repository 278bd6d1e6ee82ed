"""All there is to know of a game, as a referee's program reads it through public names.

The fields are named as the spec names them. So the exhaustive walks, which have millions of states
to get through, can give the invariants the spec's own values instead.
"""

from collections import namedtuple
from functools import lru_cache, partial

from rainforest.costa_rica import Tile
from rainforest.tropico import Card, Question

BoardSetup = namedtuple("BoardSetup", "players first two_colors rulings tiles radius")
Board = namedtuple("Board", "setup face_down table round")
BoardTable = namedtuple("BoardTable", "groups piles discarded leader")
Round = namedtuple("Round", "group path tiles waiting forced")

CardSetup = namedtuple("CardSetup", "players rulings answer_card deck")
Words = namedtuple("Words", "animals colors ranges")
Cards = namedtuple("Cards", "setup table answers waiting")
CardTable = namedtuple("CardTable", "draw pile scores winners number")


def _costa_rica_setup(game):
    setup = game.to_record()["setup"]
    tiles = {
        tuple(tile["at"]): Tile(tile["terrain"], tuple(tile["animals"]), tile["threat"])
        for tile in setup["tiles"]
    }
    return BoardSetup(game.players, setup["first"], setup["two_colors"], game.rulings, tiles, 4)


def _costa_rica_state(game, setup):
    view, current = game.view(None), None
    if view.revealed:
        (group,) = [group for group in view.groups if group.number == view.exploring]
        current = Round(group, *zip(*view.revealed, strict=True), view.waiting, view.forced)
    table = BoardTable(view.groups, view.piles, view.discarded, view.leader)
    return Board(setup, frozenset(dict(view.face_down)), table, current)


def _question(kind, answers=None, **parts):
    named = {"as_" if name == "as" else name: part for name, part in parts.items()}
    return Question(kind, answers=answers and tuple(answers), **named)


def _tropico_setup(game):
    setup = game.to_record()["setup"]
    words = Words(*(tuple(setup[name]) for name in Words._fields))
    deck = [Card(c["animal"], c["color"], _question(**c["question"])) for c in setup["deck"]]
    return CardSetup(game.players, game.rulings, words, deck)


def _tropico_state(game, setup):
    position = game.to_position()["position"]
    winners = game.winners if game.is_over else None
    draw, pile = tuple(position["draw"]), tuple(position["pile"])
    table = CardTable(draw, pile, game.scores, winners, game.view(None).question_number)
    return Cards(setup, table, position.get("answers", [None] * game.players), game.to_act)


def costa_rica_reader(start):
    """A function from any moment of this game to its state. Each is asked for twice in a row."""
    return lru_cache(1)(partial(_costa_rica_state, setup=_costa_rica_setup(start)))


def tropico_reader(start):
    """The same for Tropico."""
    return lru_cache(1)(partial(_tropico_state, setup=_tropico_setup(start)))
