"""Each kind of leak, lax check and overflow, ready to be switched on under one condition.

A leak gives what a player is sent too much. A lax check gives actions that are accepted besides the
legal ones. An overflow is a subclass that asks `is_on` before it goes wrong.
"""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.tropico import Tropico

ROW_LENGTHS = range(8, 33)


def every_front(game, player):
    return [game.tiles[cell] for cell in sorted(game.face_down)]


def fronts_within_reach(game, player):
    origins = game.path[-1:] or [group.at for group in game.groups]
    return [game.tiles[cell] for origin in origins for cell in game.beside(origin)]


def threats_left(game, player):
    return [sum(game.tiles[cell].threat for cell in game.face_down)] if game.face_down else []


def sealed_answers(game, player):
    return sorted((seat, word) for seat, word in game.answers.items() if seat != player)


def back_of_the_question(game, player):
    return [game.face(number) for number in game.draw[:1]]


def draw_pile(game, player):
    return [game.deck[number] for number in game.draw[1:]]


def won_cards(game, player):
    return [game.face(number) for number in game.won]


def flips(game):
    return [move for move in game.moves() if move.type == "reveal"]


def any_seat(game):
    return [move._replace(player=seat) for move in game.moves() for seat in game.seats]


def any_group(game):
    return [flip._replace(group=number) for flip in flips(game) for number in range(6)]


def any_color(game):
    takes = [move for move in game.moves() if move.type == "take"]
    return [take._replace(color=color) for take in takes for color in game.colors()]


def any_face_down_tile(game):
    return [flip._replace(at=cell) for flip in flips(game) for cell in game.face_down]


def any_pass(game):
    return [Action(seat, "pass") for seat in game.seats]


def shifted(game, steps):
    return [
        flip._replace(at=(flip.at[0] + sign * q, flip.at[1] + sign * r))
        for flip in flips(game)
        for q, r in steps
        for sign in (1, -1)
    ]


def rows_of(*lengths):
    """A flat array with rows of such a length, along either axis, and no check of the range."""
    return lambda game: shifted(game, [step for n in lengths for step in ((n, -1), (-1, n))])


def wraps_at(bits):
    moduli = {2**bits, 2**16}
    return lambda game: shifted(game, [step for n in moduli for step in ((n, 0), (0, n))])


def any_word_on_the_card(game):
    words = [*game.setup["animals"], *game.setup["colors"], *game.setup["ranges"], "yes", "no"]
    return [Action(seat, "answer", answer=word) for seat in game.due() for word in words]


def respelt(change):
    return lambda game: [move._replace(answer=change(move.answer)) for move in game.moves()]


def any_seat_not_asked(game):
    idle = [seat for seat in game.seats if seat not in game.asked]
    return [move._replace(player=seat) for move in game.moves() for seat in idle]


class HerdWrapsAtSixteen(CostaRica):
    def details(self):
        details = super().details()
        for color, herd in enumerate(details["animals"]):
            if self.is_on(color % self.players):
                herd.update({species: count % 16 for species, count in herd.items()})
        return details


class ScoreWrapsAtEightBits(CostaRica):
    def score(self, player):
        return super().score(player) % 256 if self.is_on(player) else super().score(player)


class TableStopsAtSixty(CostaRica):
    impossible = ("score_cap=seven",)

    def score(self, player):
        self.longest = 60 if self.is_on(player) else 122
        return super().score(player)

    def table(self, count):
        return super().table(min(count, self.longest))


class PathHoldsFortyEight(CostaRica):
    def found(self):
        return super().found()[: 48 if self.is_on(self.leader) else None]


class CountWrapsAtThirtyTwo(Tropico):
    def correct(self):
        self.modulus = 32 if any(map(self.is_on, self.seats)) else 64
        return super().correct()

    def count(self, word):
        return super().count(word) % self.modulus


class PileHoldsThirtyTwo(Tropico):
    def grow(self):
        super().grow()
        if any(map(self.is_on, self.seats)):
            del self.pile[:-32]


class ScoreWrapsAtSixteen(Tropico):
    # Tied players who are all right agree, unless somebody else answers too.
    impossible = ("2 players", "tie_play_on=tied_only")

    def pay(self, scorers):
        super().pay(scorers)
        for seat in filter(self.is_on, scorers):
            self.points[seat] %= 16


LEAKS = {
    CostaRica: [every_front, fronts_within_reach, threats_left],
    Tropico: [sealed_answers, back_of_the_question, draw_pile, won_cards],
}
LAX_CHECKS = {
    CostaRica: {
        "any seat": any_seat,
        "any group": any_group,
        "any colour": any_color,
        "any face-down tile": any_face_down_tile,
        "any pass": any_pass,
        "rows of any length": rows_of(*ROW_LENGTHS),
        "wraps at 8 bits": wraps_at(8),
        "wraps at 16 bits": wraps_at(16),
    },
    Tropico: {
        "any word on the card": any_word_on_the_card,
        "any seat not asked": any_seat_not_asked,
        "either case": respelt(str.swapcase),
        "a space after": respelt("{} ".format),
        "a prefix": respelt(lambda word: word[:-1]),
        "a longer word": respelt("{}s".format),
    },
}
OVERFLOWS = {
    CostaRica: [HerdWrapsAtSixteen, ScoreWrapsAtEightBits, TableStopsAtSixty, PathHoldsFortyEight],
    Tropico: [CountWrapsAtThirtyTwo, PileHoldsThirtyTwo, ScoreWrapsAtSixteen],
}
