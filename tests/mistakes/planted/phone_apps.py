"""Mistakes of a hobbyist who played each game twice and wrote a phone app in JavaScript."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebooks


@breaks("offers.members")
class LeaderAloneDecidesOnFirstTile(CostaRica):
    """The other explorers get no offer until the round has at least two tiles."""

    def offers(self):
        return [self.leader] if len(self.path) == 1 else super().offers()


@breaks("round.group-moves")
class GroupRetreatsFromThreat(CostaRica):
    """After a second threat the group stops one space short of the last tile."""

    def destination(self):
        return self.path[-2] if self.second_threat() else self.path[-1]


@breaks("winner.tie-break")
class MostSpeciesBreaksTie(CostaRica):
    """A tie goes to the player with the most kinds of animal, not the most of one kind."""

    def tie_break(self, player):
        return len(self.herd(self.pooled(player)))


@breaks("check.score")
class LoneRightAnswerWinsTwo(Tropico):
    """The only player to be right, against two or more others, wins two cards."""

    def pay(self, scorers):
        alone = len(scorers) == 1 and len(self.answers) > 2 and len(self.draw) > 1
        super().pay(scorers * 2 if alone else scorers)


@breaks("check.correct", "agree.pile-grows")
class CheckTrimsPileToFive(Tropico):
    """After a check the Animals pile is cut back to its five newest cards."""

    def check(self):
        super().check()
        self.pile = self.pile[-self.opening :]


@breaks("check.all-wrong")
class AllWrongTriesAgain(Tropico):
    """When the answers differ and nobody is right, the same question is asked again."""

    def bury(self):
        pass


# Programming slips


@breaks("explore.same-group")
class GroupZeroNeverLocks(CostaRica):
    """Group 0 is falsy, so a round begun with it lets a later flip name another group."""

    def flips(self):
        if self.group and self.group.number == 0:
            return [
                Action(self.leader, "reveal", group.number, cell)
                for group in self.groups_to_lead()
                for cell in self.next_tiles()
            ]
        return super().flips()


@breaks("end.count-up", "claim.all-tiles")
class FinalScoreMissesLastHaul(CostaRica):
    """The results are worked out from stale state, before the last haul reaches its pile."""

    stale = None

    def end_round(self):
        super().end_round()
        if not self.over:
            self.stale = [list(pile) for pile in self.piles]

    def piles_of(self, player):
        piles = self.stale if self.over and self.stale else self.piles
        return piles[player :: self.players]


@breaks("lead.skip", "lead.next")
class SkippingCannotReachSeatZero(CostaRica):
    """The search past a finished player takes seat 0 for not found, and tries it only last."""

    def lead_order(self):
        following, *rest = super().lead_order()
        return [following, *filter(None, rest), 0]


@breaks("offers.one-at-a-time", "offers.order", "turn.choices")
class DoubleTapPassesForNext(CostaRica):
    """A repeated pass from the player who has just passed counts for the next in line."""

    last = None

    def accepts(self, action):
        repeated = action.type == "pass" and action == self.last
        return super().accepts(action) or bool(repeated and self.waiting and not self.forced)

    def apply(self, action):
        self.last = action
        super().apply(action)


@breaks("end.five-cards")
class SeatZeroWinIsFalsy(Tropico):
    """The test `if (winner)` misses a win by seat 0, so play carries on."""

    def victors(self):
        victors = super().victors()
        return victors if victors and victors[0] else None


@breaks("check.correct")
class ReviewReversesPile(Tropico):
    """Showing the pile after a check calls reverse(), which turns the real pile round."""

    def check(self):
        super().check()
        self.pile.reverse()


@breaks("question.ranges")
class OpenRangeHasNoTop(Tropico):
    """A range such as 5+ has no second number, so it is taken to hold its first alone."""

    def bounds(self, label):
        return super().bounds(label.rstrip("+"))


@breaks("question.count", "question.ranges")
class AbsentWordIsUndefined(Tropico):
    """The tally has no entry for an absent colour or species, so no range matches its count."""

    def range_for(self, count):
        return super().range_for(count) if count else None


@breaks("question.scope")
class TallyLagsOneQuestion(Tropico):
    """The question straight after an agreement is counted without the card that was just added."""

    just_grew = False

    def grow(self):
        super().grow()
        self.just_grew = True

    def check(self):
        super().check()
        self.just_grew = False

    def counted(self):
        return self.cards()[:-1] if self.just_grew else self.cards()


@breaks("question.answers")
class LastQuestionsButtonsStillWork(Tropico):
    """Old tap handlers are left in place, so the previous question's answers are still accepted."""

    leftover = ()

    def resolve(self):
        self.leftover = self.offered()
        super().resolve()

    def accepts(self, action):
        owes = not self.over and action.player in self.due()
        return super().accepts(action) or (owes and action.answer in self.leftover)


@breaks("check.score")
class PrizesGoToFilteredIndex(Tropico):
    """Points are added by index in the filtered list of right answers instead of by seat."""

    def pay(self, scorers):
        super().pay(range(len(scorers)))
