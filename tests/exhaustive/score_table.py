"""Tropico, with games counted as one state if they have the same scores and cards left.

Every card is a red parrot that asks for the colour of card 1, so a card's place tells nothing, and
"red" is always right. Seats with the same score are alike, so it is enough to choose how many of
them are right. Seats do matter under `seat_order`, but whoever is paid then is also paid when they
alone are right, and that case is walked.
"""

from attrs import frozen

from rainforest import tropico
from rainforest.tropico import Answer, Card, Question
from tests.exhaustive.walk import state_of
from tests.machines.machines import TropicoInvariants
from tests.machines.moves import TropicoMove

DECK = [Card("parrot", "red", Question("color_at", position=1))] * 40
RED, BLUE = ([Answer(seat, color) for seat in range(8)] for color in ("red", "blue"))


@frozen
class ScoreTable:
    """Every pair of scores and cards left. A move is a whole question."""

    players: int
    empty_pile: str = "most_cards"
    short_pile: str = "credit_all"
    tie_play_on: str = "everyone"

    invariants = TropicoInvariants

    def start(self):
        rulings = {
            name: getattr(self, name) for name in ("empty_pile", "short_pile", "tie_play_on")
        }
        return tropico.new_game(self.players, deal=DECK, rulings=rulings)

    def moves(self, game):
        if game.is_over:
            return
        *others, last = sorted(game.to_act, key=game.scores.__getitem__)
        branches = [(game, None)]
        for seat in others:
            branches = [
                (before.apply(answer), answer)
                for before, previous in branches
                for answer in _answers(seat, previous, game.scores)
            ]
        for before, previous in branches:
            for answer in _answers(last, previous, game.scores):
                yield TropicoMove(before, answer, state_of)
        all_blue, _ = branches[-1]
        yield TropicoMove(all_blue, Answer(last, "green"), state_of)

    def key(self, game):
        return *sorted(game.scores), len(game._state.table.draw)

    def may_repeat(self, move):
        """A burial: the answers differ, and none is right."""
        return not move.agreed and "red" not in move.answers.values()

    def __str__(self):
        readings = f"{self.empty_pile}, {self.short_pile}, {self.tie_play_on}"
        return f"Tropico, {self.players} players, {readings}"


def _answers(seat, previous, scores):
    """Right or wrong. Of the seats with one score, those that are right come first."""
    if previous and previous.answer == "blue" and scores[previous.player] == scores[seat]:
        return [BLUE[seat]]
    return [RED[seat], BLUE[seat]]
