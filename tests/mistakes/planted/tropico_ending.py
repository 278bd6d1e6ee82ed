"""Tropico: mistakes in winning, play-offs and the empty draw pile."""

from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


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


@breaks("end.empty-pile", ruling=True)
class NobodyWinsOnZero(Tropico):
    """When the draw pile runs out, a top score of 0 does not win."""

    def out_of_cards(self):
        return super().out_of_cards() if any(self.points) else []


@breaks("end.empty-pile", ruling=True)
class LastCardNeverAsked(Tropico):
    """The game ends when one card is left in the draw pile."""

    def outcome(self):
        return self.victors() or (None if len(self.draw) > 1 else self.out_of_cards())


@breaks("end.empty-pile", ruling=True)
class WonCardsRefillTheDeck(Tropico):
    """An empty draw pile is refilled with the cards that were won, and play goes on."""

    def outcome(self):
        if not self.draw:
            self.draw, self.won = self.won, []
        return super().outcome()


@breaks("end.empty-pile", ruling=True)
class PlayOffAgreementSharesLastCard(Tropico):
    """A patch ends a play-off that agrees on the last card as a shared win, under any reading."""

    def resolve(self):
        stalled = self.goal_reached() and self.agree() and len(self.draw) == 1
        super().resolve()
        if stalled:
            self.result = self.ahead()


@breaks("end.empty-pile", ruling=True)
class UnpaidPrizeMissesLeaderList(Tropico):
    """The list of leaders is updated as cards are handed over, not for points without a card."""

    def start(self):
        super().start()
        self.held = [0] * self.players

    def pay(self, scorers):
        for seat in scorers[: len(self.draw)]:
            self.held[seat] += 1
        super().pay(scorers)

    def out_of_cards(self):
        return super().out_of_cards() and best(self.seats, self.held.__getitem__)


@breaks("end.empty-pile", ruling=True)
class LastCardIsNeverAsked(Tropico):
    """The game runs out of cards while one is still in the draw pile."""

    def outcome(self):
        return self.victors() or (None if len(self.draw) > 1 else self.out_of_cards())


@breaks("end.empty-pile", ruling=True)
class ZeroScoresNeverLead(Tropico):
    """The search for most cards skips scores of 0, so nobody wins if nobody has won a card."""

    def out_of_cards(self):
        return [seat for seat in super().out_of_cards() if self.points[seat] > 0]


@breaks("end.empty-pile", ruling=True)
class EmptyPileSharedByTwoAtMost(Tropico):
    """Settles an empty pile from the leader and the runner-up, so a third who ties is left out."""

    def out_of_cards(self):
        podium = sorted(self.seats, key=self.points.__getitem__, reverse=True)[:2]
        return [seat for seat in super().out_of_cards() if seat in podium]


@breaks("end.empty-pile", ruling=True)
class GameEndsWhenOnlyBuriedCardsRemain(Tropico):
    """The draw pile counts as used up as soon as a buried question comes back to the top."""

    first_buried = None

    def bury(self):
        if self.first_buried is None:
            self.first_buried = self.draw[0]
        super().bury()

    def outcome(self):
        if self.draw and self.draw[0] == self.first_buried:
            return self.victors() or self.out_of_cards()
        return super().outcome()


@breaks("end.empty-pile", ruling=True)
class EmptyPileRanksTheOldScoreboard(Tropico):
    """When the draw pile runs out, winners are read off the scores from before that question."""

    def resolve(self):
        self.before = list(self.points)
        super().resolve()

    def out_of_cards(self):
        return super().out_of_cards() and best(self.seats, self.before.__getitem__)


@breaks("end.five-cards")
class SixCardsNeeded(Tropico):
    """It takes more than five cards to win."""

    def goal_reached(self):
        return max(self.points) > 5


@breaks("end.five-cards")
class SoleLeaderWins(Tropico):
    """A player who is alone in the lead wins, with however few cards."""

    def victors(self):
        return self.ahead() if len(self.ahead()) == 1 else None


@breaks("end.five-cards", "end.tie")
class AnyTieProlongsTheGame(Tropico):
    """A sole leader with five cards must play on while two others are tied for second place."""

    def victors(self):
        others = sorted(self.points)[:-1]
        return None if others.count(others[-1]) > 1 else super().victors()


@breaks("end.five-cards", "end.tie")
class WinTestedWithEquals(Tropico):
    """A win needs exactly five cards, so a play-off lead at six or more does not end the game."""

    def victors(self):
        return super().victors() if max(self.points) == 5 else None


@breaks("end.five-cards")
class TwoPlayersGoToSeven(Tropico):
    """A game for two is played to seven cards, as in the game that the code came from."""

    def goal_reached(self):
        return max(self.points) >= (7 if self.players == 2 else 5)


@breaks("end.five-cards", "end.tie")
class SeatZeroWinsOneQuestionLate(Tropico):
    """A winner in seat 0 is taken for false, and is noticed only after the next question."""

    overlooked = False

    def victors(self):
        victors = super().victors()
        if victors == [0] and self.draw and not self.overlooked:
            self.overlooked = True
            return None
        return victors


@breaks("end.five-cards")
class SeatZeroWinIsFalsy(Tropico):
    """The test `if (winner)` misses a win by seat 0, so play carries on."""

    def victors(self):
        victors = super().victors()
        return victors if victors and victors[0] else None


@breaks("end.five-cards", "end.tie")
class TieFlagNeverReset(Tropico):
    """The scan for the leader keeps its tie flag when a higher score turns up, and plays on."""

    def victors(self):
        top, tied = 4, False
        for points in self.points:
            tied = tied or points == top >= 5
            top = max(top, points)
        return None if tied else super().victors()


@breaks("end.order")
class WinTestedWhilePaying(Tropico):
    """The win is tested after each card is handed out, so the lowest seat wins a tie."""

    def pay(self, scorers):
        for seat in scorers:
            super().pay([seat])
            if self.victors():
                break


@breaks("end.order")
class EmptyPileBeforeWin(Tropico):
    """A win with the last card is treated as the draw pile running out."""

    def outcome(self):
        return self.victors() if self.draw else self.out_of_cards()


@breaks("end.order", "end.five-cards")
class EmptyPileIsTestedFirst(Tropico):
    """The draw pile is tested before the scores, so a win with the last card can be missed."""

    def outcome(self):
        return super().outcome() if self.draw else self.out_of_cards()


@breaks("end.order")
class SeatZeroLosesLastCardWin(Tropico):
    """The patch for a win on the last card tests the champion's seat for truth, and 0 is false."""

    def outcome(self):
        if self.draw:
            return super().outcome()
        champion = (self.victors() or [None])[0]
        return [champion] if champion else self.out_of_cards()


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


@breaks("end.tie")
class TieIsSharedWin(Tropico):
    """Players who reach five together all win."""

    def victors(self):
        return self.ahead() if self.goal_reached() else None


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


@breaks("end.tie")
class OnlyTwoWayTiesPlayOn(Tropico):
    """A tie of three or more at five cards is won by the lowest seat."""

    def victors(self):
        ahead = best(self.seats, self.points.__getitem__)
        return ahead[:1] if self.goal_reached() and len(ahead) != 2 else None


@breaks("end.tie", "end.five-cards")
class EveryFifthCardWins(Tropico):
    """Players who reach five cards on the same question share the win with no play-off."""

    def victors(self):
        return self.ahead() if self.goal_reached() else None


@breaks("end.tie")
class ThreeExtraQuestionsAtMost(Tropico):
    """A play-off lasts three questions at most, after which those still level share the win."""

    extra = -1

    def outcome(self):
        if self.goal_reached():
            self.extra += 1
        return self.ahead() if self.extra >= 3 else super().outcome()


@breaks("end.tie", "end.five-cards")
class PlayOffWaitsForEveryTie(Tropico):
    """Nobody wins while any two players with five cards or more are level, even for second."""

    def victors(self):
        high = [points for points in self.points if points >= 5]
        return super().victors() if len(high) == len(set(high)) else None


@breaks("end.tie")
class PlayOffIsOneQuestion(Tropico):
    """A tie at five cards gets one more question, and the win is shared if it still stands."""

    def ask(self):
        super().ask()
        self.play_off = self.goal_reached()

    def victors(self):
        return self.ahead() if self.play_off else super().victors()


@breaks("end.tie")
class PlayOffNeedsLeadOfTwo(Tropico):
    """Once two players have five cards, it takes a lead of two cards to win."""

    def victors(self):
        second, first = sorted(self.points)[-2:]
        return None if second >= 5 and first - second < 2 else super().victors()


@breaks("end.tie", "end.five-cards")
class StandingsSortedAsText(Tropico):
    """Ranks the scores as text, so in a long play-off ten cards come below nine."""

    def ahead(self):
        return best(self.seats, lambda seat: str(self.points[seat]))


@breaks("end.tie", "end.five-cards")
class PlayOffNeedsASoleRightAnswer(Tropico):
    """A play-off ends only on a question that exactly one player gets right."""

    play_off = False

    def victors(self):
        if self.play_off and (self.agree() or self.paid != 1):
            return None
        self.play_off = self.goal_reached()
        return super().victors()

    def check(self):
        self.paid = len(self.correct())
        super().check()


@breaks("end.tie", "end.five-cards")
class TiedRunnersUpProlongThePlayOff(Tropico):
    """Play goes on while any two players with five cards or more are level, even in second."""

    def victors(self):
        high = [points for points in self.points if points >= 5]
        return super().victors() if len(set(high)) == len(high) else None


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
class PlayOffNeverNarrows(Tropico):
    """Under `tied_only`, a player who falls behind in the play-off goes on answering."""

    finalists = None

    def playing(self):
        if self.goal_reached():
            self.finalists = self.finalists or super().playing()
        return self.finalists or super().playing()


@breaks("end.tie-players", "end.tie", ruling=True)
class LateJoinerCannotWinPlayOff(Tropico):
    """Those who first tied are stored, and only one of them is looked for as the sole leader."""

    def start(self):
        super().start()
        self.finalists = None

    def victors(self):
        if self.finalists is None and self.goal_reached():
            self.finalists = self.ahead()
        victors = super().victors()
        return victors if victors and victors[0] in self.finalists else None


@breaks("end.tie-players", ruling=True)
class BurialRecallsDroppedFinalists(Tropico):
    """After a burial the play-off is reset to its first finalists, even those now behind."""

    def start(self):
        self.finalists, self.repeat = None, False
        super().start()

    def bury(self):
        super().bury()
        self.repeat = True

    def playing(self):
        playing, repeat = super().playing(), self.repeat
        self.repeat = False
        if self.finalists is None and self.goal_reached():
            self.finalists = playing
        return self.finalists if repeat and self.finalists else playing


@breaks("end.tie-players", ruling=True)
class BurialReopensPlayOff(Tropico):
    """Skips the end-of-game step after a burial, so a tied_only play-off asks everybody again."""

    def resolve(self):
        if self.agree() or self.correct():
            super().resolve()
        else:
            self.bury()
            self.answers, self.asked = {}, list(self.seats)


@breaks("check.short-pile", ruling=True)
class CreditedFifthCardLostToNoWinner(Tropico):
    """Under `no_winner`, a fifth card that is only credited, for want of cards, does not win."""

    credited = ()

    def pay(self, scorers):
        self.credited = scorers[len(self.draw) :]
        super().pay(scorers)

    def victors(self):
        victors = super().victors()
        is_lost = self.rulings["empty_pile"] == "no_winner" and victors
        return None if is_lost and victors[0] in self.credited else victors


@breaks("check.short-pile", ruling=True)
class NoWinnerCreditsTheFifthCard(Tropico):
    """Under `no_winner` and `seat_order`, a player left without a card still gets a fifth."""

    def scorers(self, correct):
        paid = super().scorers(correct)
        is_lenient = self.rulings["empty_pile"] == "no_winner"
        return [seat for seat in correct if seat in paid or (is_lenient and self.points[seat] == 4)]
