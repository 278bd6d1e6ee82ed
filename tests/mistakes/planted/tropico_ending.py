"""Tropico: mistakes in winning, play-offs and the empty draw pile."""

from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("end.order")
class WinTestedWhilePaying(Tropico):
    """The win is tested after each card is handed out, so the lowest seat wins a tie."""

    def pay(self, scorers):
        for seat in scorers:
            super().pay([seat])
            if self.victors():
                break


@breaks("end.tie")
class SixCardsNeverWin(Tropico):
    """The top score must be exactly five, so a play-off never ends in a win."""

    def victors(self):
        return super().victors() if max(self.points) == 5 else None


@breaks("end.tie")
class ExactlyFiveWins(Tropico):
    """The only player on exactly five wins, even behind a player on six."""

    def victors(self):
        on_five = [seat for seat in self.seats if self.points[seat] == 5]
        return on_five if len(on_five) == 1 else None


@breaks("end.five-cards")
class SixCardsNeeded(Tropico):
    """It takes more than five cards to win."""

    def goal_reached(self):
        return max(self.points) > 5


@breaks("end.tie")
class TieIsSharedWin(Tropico):
    """Players who reach five together all win."""

    def victors(self):
        return self.ahead() if self.goal_reached() else None


@breaks("end.tie-players", ruling=True)
class UntiedPlayersDropped(Tropico):
    """Only the tied players answer in a play-off, under either reading."""

    def playing(self):
        return self.ahead() if self.goal_reached() else list(self.seats)


@breaks("end.tie-players", ruling=True)
class UntiedPlayersCannotWin(Tropico):
    """Everybody answers in a play-off, but only those who began it can win."""

    contenders = None

    def victors(self):
        if not self.goal_reached():
            return None
        self.contenders = self.contenders or self.ahead()
        ahead = best(self.contenders, self.points.__getitem__)
        return ahead if len(ahead) == 1 else None


@breaks("end.tie-players", ruling=True)
class OutsiderAcceptedInPlayOff(Tropico):
    """A player who is out of the play-off is not listed, but their answer is accepted."""

    def accepts(self, action):
        if action.player in self.seats and action.player not in self.asked:
            return any(move.answer == action.answer for move in self.moves())
        return super().accepts(action)


@breaks("end.tie", "end.five-cards")
class LeadOfTwoNeeded(Tropico):
    """The winner must be two cards ahead."""

    def victors(self):
        second, first = sorted(self.points)[-2:]
        return super().victors() if first - second >= 2 else None


@breaks("end.tie", "end.five-cards")
class TieForSecondBlocksWin(Tropico):
    """Nobody wins while second place is shared."""

    def victors(self):
        return super().victors() if self.points.count(sorted(self.points)[-2]) == 1 else None


@breaks("end.five-cards")
class SoleLeaderWins(Tropico):
    """A player who is alone in the lead wins, with however few cards."""

    def victors(self):
        return self.ahead() if len(self.ahead()) == 1 else None


@breaks("end.empty-pile", ruling=True)
class EmptyPileCrashes(Tropico):
    """The engine crashes on reading a question from an empty draw pile."""

    def out_of_cards(self):
        return self.question()


@breaks("end.empty-pile", ruling=True)
class EmptyPileHangs(Tropico):
    """With the draw pile empty, the game is not over and nobody can answer."""

    def out_of_cards(self):
        return None


@breaks("end.order")
class EmptyPileBeforeWin(Tropico):
    """A win with the last card is treated as the draw pile running out."""

    def outcome(self):
        return self.victors() if self.draw else self.out_of_cards()


@breaks("end.final")
class AnswersAcceptedAfterEnd(Tropico):
    """Once somebody has won, answers to the next card are not listed, but are accepted."""

    def accepts(self, action):
        return self.draw and action.player in self.due() and action.answer in self.offered()
