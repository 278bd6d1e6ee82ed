"""The coverage points of a question of Tropico: what an engine might treat specially."""

from rainforest_spec.tropico import events
from rainforest_spec.tropico.questions import cards_in_question, count_of, right_answer
from rainforest_spec.tropico.setup import OPENING_CARDS

GOAL = 5


class Question:
    """Each method says which coverage points hold. `earlier` has the positions up to the start."""

    def __init__(self, earlier, games):
        self.game, self.setup = games[-1], games[-1]._state.setup
        self.before, self.after = earlier[-1]._state.table, games[-1]._state.table
        self.events = {type(event): event for event in games[-1].events}
        self.previous = {type(event) for event in earlier[-1].events}
        self.asked, self.card = earlier[-1].to_act, self.setup.deck[self.before.draw[0]]
        past = [(game, event) for game in earlier for event in game.events]
        self.buried = {game._state.table.draw[-1] for game, e in past if type(e) is events.Buried}
        self.checked = {e.question: e.right for _, e in past if type(e) is events.Checked}
        self.said = [action.answer for action in games[-1].actions[-len(games) :]]
        self.right = right_answer(self.setup, self.card.question, self.before.pile)

    def seating(self):
        scores, top = self.before.scores, max(self.before.scores)
        return {
            "the first question": events.Opened in self.previous,
            "after an agreement": events.Agreed in self.previous,
            "after a burial": events.Buried in self.previous,
            "cards lie buried": self.buried.intersection(self.before.draw[1:]),
            "the question has come round": self.before.draw[0] in self.buried,
            "a buried card is in the pile": self.buried.intersection(self.before.pile),
            "more than twenty in the pile": len(self.before.pile) > 20,
            "one card is left": len(self.before.draw) == 1,
            "two cards are left": len(self.before.draw) == 2,
            "in a play-off": top >= GOAL,
            "in a play-off of three or more": top >= GOAL and scores.count(top) > 2,
            "somebody sits out": len(self.asked) < len(scores),
            "seat 0 sits out": 0 not in self.asked,
            "somebody has fallen behind in a play-off": any(GOAL <= each < top for each in scores),
            "a card's own answers": self.card.question.answers,
        }

    def question(self):
        """Only a check shows what an engine makes of a question."""
        if events.Checked not in self.events:
            return {}
        asked, pile = self.card.question, self.before.pile
        cards, named = cards_in_question(self.setup, pile), {asked.of, asked.as_}
        counted = [n for n, c in zip(pile, cards, strict=True) if named & {c.animal, c.color}]
        first, second = count_of(asked.of, cards), count_of(asked.as_, cards)

        def differs_on(other):
            return right_answer(self.setup, asked, tuple(other)) != self.right

        return {
            asked.kind: True,
            f"position {asked.position}": asked.position,
            f"a count of {min(first, 6)}": asked.kind == "count",
            "no range holds the count": self.right is None,
            "a colour is counted": named & set(self.setup.answer_card.colors),
            "a card is on both sides": any({c.animal, c.color} == named for c in cards),
            "none of the first": asked.as_ and not first,
            "none of the second": asked.as_ and not second,
            "as many, and some": asked.as_ and first == second > 0,
            "one more": asked.as_ and first == second + 1,
            "one fewer": asked.as_ and first == second - 1,
            "its own back would matter": differs_on((*pile, self.before.draw[0])),
            "the top card matters": len(pile) > OPENING_CARDS and differs_on(pile[:-1]),
            "a buried card matters": differs_on(n for n in pile if n not in self.buried),
            "the order of the pile matters": differs_on(sorted(pile)),
            "its answer has changed": self.checked.get(asked, self.right) != self.right,
            "counted cards are alike": len({self.setup.deck[n] for n in counted}) < len(counted),
        }

    def outcome(self):
        won, is_agreed = self.events.get(events.CardsWon), events.Agreed in self.events
        scorers, right = won.scorers if won else (), self.said.count(self.right)
        prizes = self.before.draw[: len(scorers)]
        return {
            "a right agreement": is_agreed and right,
            "a wrong agreement": is_agreed and not right,
            "a burial": events.Buried in self.events,
            "one is right": not is_agreed and right == 1,
            "several are right": not is_agreed and right > 1,
            "only the first to answer differs": not is_agreed and len(set(self.said[1:])) == 1,
            "only the last to answer differs": not is_agreed and len(set(self.said[:-1])) == 1,
            "seat 0 scores": 0 in scorers,
            "the last seat scores": self.game.players - 1 in scorers,
            "a buried card is a prize": self.buried.intersection(prizes),
            "the prizes empty the pile": right == len(self.before.draw) and scorers,
            "too few cards": won and won.short,
            "a leader gets no card": set(scorers[len(self.before.draw) :]) & set(self.ahead()),
            "a win with no card for it": events.Won in self.events
            and self.ahead()[0] in scorers[len(self.before.draw) :],
            "a wrong seat between right ones": scorers and scorers[-1] - scorers[0] >= len(scorers),
            "several reach five": sum(self.after.scores[seat] == GOAL for seat in scorers) > 1,
            "a play-off is joined": max(self.before.scores) >= GOAL
            and any(self.before.scores[seat] < max(self.before.scores) for seat in scorers)
            and len(self.ahead()) > 1,
        }

    def ahead(self):
        scores = self.after.scores
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def ending(self):
        scores, ahead = sorted(self.after.scores), self.ahead()
        is_won, is_out = events.Won in self.events, events.OutOfCards in self.events
        below = [score for score in self.after.scores[: ahead[0]] if score >= GOAL]
        return {
            "a play-off goes on": events.PlayOff in self.events,
            "a win at five": is_won and scores[-1] == GOAL,
            "a win past five": is_won and scores[-1] > GOAL,
            "a tie for second": is_won and scores[-2:-1] == scores[-3:-2],
            "a tie at five or more before the winner": is_won and len(set(below)) < len(below),
            "a score of two digits": scores[-1] > 9,
            "an agreement empties the pile": is_out and events.Agreed in self.events,
            "a check empties the pile": is_out and events.Checked in self.events,
            "one is ahead at the end": is_out and len(ahead) == 1,
            "three or more are level at the end": is_out and len(ahead) > 2,
            "seat 0 ends ahead": self.game.is_over and 0 in ahead,
            "the last seat ends ahead": self.game.is_over and self.game.players - 1 in ahead,
        }


def points(earlier, games):
    """Yield whether each coverage point holds of a question."""
    seen = Question(earlier, games)
    yield {**seen.seating(), **seen.question(), **seen.outcome(), **seen.ending()}
