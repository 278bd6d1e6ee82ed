"""Tropico played rightly, in steps small enough for a mistake to replace just one."""

import math
from typing import ClassVar

from tests.mistakes.game import Action, Game, best


class Tropico(Game):
    name = "tropico"
    player_counts = range(2, 9)
    readings: ClassVar = {
        "empty_pile": ("most_cards", "no_winner"),
        "short_pile": ("credit_all", "seat_order"),
        "tie_play_on": ("everyone", "tied_only"),
        "as_many": ("equal", "at_least"),
        "position_from": ("first_revealed", "top"),
    }
    opening = 5
    declares_memory = False

    def start(self):
        self.deck = self.setup["deck"]
        self.pile = list(range(self.opening))
        self.draw = list(range(self.opening, len(self.deck)))
        self.won = []
        self.points = [0] * self.players
        self.result = None
        self.ask()

    # Answering

    @property
    def over(self):
        return self.result is not None

    def ask(self):
        self.answers = {}
        self.asked = self.playing()

    def playing(self):
        if self.rulings["tie_play_on"] == "tied_only" and self.goal_reached():
            return self.ahead()
        return list(self.seats)

    def due(self):
        return [seat for seat in self.asked if seat not in self.answers]

    def question(self):
        return self.deck[self.draw[0]]["question"]

    def offered(self):
        question = self.question()
        lists = {"count": "ranges", "color_at": "colors", "animal_at": "animals"}
        if "answers" in question:
            return question["answers"]
        return self.setup[lists[question["kind"]]] if question["kind"] in lists else ["yes", "no"]

    def moves(self):
        if self.over or not self.draw:
            return []
        offered = self.offered()
        return [Action(seat, "answer", answer=word) for seat in self.due() for word in offered]

    def apply(self, action):
        self.answers[action.player] = action.answer
        if self.all_in():
            self.resolve()

    def all_in(self):
        return not self.due()

    # The right answer

    def cards(self):
        return [self.deck[number] for number in self.pile]

    def counted(self):
        return self.cards()

    def count(self, word):
        return sum(word in (card["animal"], card["color"]) for card in self.counted())

    def bounds(self, label):
        low, _, high = label.rstrip("+").partition("-")
        return int(low), math.inf if label.endswith("+") else int(high or low)

    def in_range(self, count, label):
        low, high = self.bounds(label)
        return low <= count <= high

    def range_for(self, count):
        return next((label for label in self.setup["ranges"] if self.in_range(count, label)), None)

    def as_many(self, first, second):
        return first >= second if self.rulings["as_many"] == "at_least" else first == second

    def card_at(self, position):
        return self.cards()[-position if self.rulings["position_from"] == "top" else position - 1]

    def right_answer(self):
        question = self.question()
        if question["kind"] == "count":
            return self.range_for(self.count(question["of"]))
        if question["kind"] == "as_many":
            same = self.as_many(self.count(question["of"]), self.count(question["as"]))
            return "yes" if same else "no"
        return self.card_at(question["position"])[question["kind"].removesuffix("_at")]

    # Agreement or a check

    def resolve(self):
        if self.agree():
            self.on_agreement()
        else:
            self.check()
        self.result = self.outcome()
        self.ask()

    def agree(self):
        return len(set(self.answers.values())) == 1

    def on_agreement(self):
        self.grow()

    def grow(self):
        self.pile.append(self.draw.pop(0))

    def check(self):
        if correct := self.correct():
            self.pay(self.scorers(correct))
        else:
            self.bury()

    def correct(self):
        right = self.right_answer()
        return sorted(seat for seat, answer in self.answers.items() if answer == right)

    def scorers(self, correct):
        return correct if self.rulings["short_pile"] == "credit_all" else correct[: len(self.draw)]

    def pay(self, scorers):
        for seat in scorers:
            self.points[seat] += 1
        self.remove_prizes(len(scorers))

    def remove_prizes(self, count):
        self.won += self.draw[:count]
        del self.draw[:count]

    def bury(self):
        self.draw.append(self.draw.pop(0))

    # The end

    def ahead(self):
        return best(self.seats, self.points.__getitem__)

    def goal_reached(self):
        return max(self.points) >= 5

    def victors(self):
        return self.ahead() if self.goal_reached() and len(self.ahead()) == 1 else None

    def out_of_cards(self):
        return self.ahead() if self.rulings["empty_pile"] == "most_cards" else []

    def outcome(self):
        """The winners, or None while play goes on."""
        return self.victors() or (None if self.draw else self.out_of_cards())

    # What is reported

    def scores(self):
        return self.points

    def winners(self):
        return self.result

    def details(self):
        return {"pile": list(self.pile), "draw": list(self.draw), "answered": list(self.answers)}

    def face(self, number):
        return self.deck[number]["animal"], self.deck[number]["color"]

    def view(self, player):
        return {
            "question": self.question() if self.draw and not self.over else None,
            "top": [self.face(number) for number in self.pile[-1:]],
            "sizes": (len(self.pile), len(self.draw)),
            "scores": self.points,
            "answered": sorted(self.answers),
            "own_answer": self.answers.get(player),
        }
