"""Both games: misreadings and programming slips that show only in narrow circumstances."""

from collections import Counter

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


def ring(cell):
    """How many steps a cell is from the centre of the board."""
    q, r = cell
    return max(abs(q), abs(r), abs(q + r))


# Misreadings of the rulebooks


@breaks("explore.first-tile")
class SetsOutInlandIfItCan(CostaRica):
    """A round may begin with a step towards the rim only when there is no other step."""

    def first_tiles(self, group):
        cells = super().first_tiles(group)
        return [cell for cell in cells if ring(cell) <= ring(group.at)] or cells


@breaks("claim.all-tiles")
class RivalGetsOnlyTheNewestTile(CostaRica):
    """A taker who is not the leader gets the tile flipped last, and the rest are discarded."""

    def claimed(self):
        found = self.found()
        return (found, []) if self.taker == self.leader else (found[-1:], found[:-1])


@breaks("threats.leader-keeps")
class TilesBetweenThreatsAreLost(CostaRica):
    """After a second threat the leader keeps only the tiles that came before the first."""

    def after_threats(self):
        found = self.found()
        first = [tile.threat for tile in found].index(True)
        return found[:first], found[first:]


@breaks("threats.second")
class LoneExplorerSurvivesTwoThreats(CostaRica):
    """The last explorer of a group is stopped by a third threat and not by a second."""

    def second_threat(self):
        return self.threats() >= (3 if len(self.group.explorers) == 1 else 2)


@breaks("round.group-moves")
class GroupWaitsAfterAnEmptyHaul(CostaRica):
    """When a round finds two threats and nothing else, the other explorers do not move."""

    def destination(self):
        if self.second_threat() and len(self.path) == 2:
            return self.group.at
        return super().destination()


@breaks("lead.next")
class OutbidLeaderLeadsAgain(CostaRica):
    """A leader keeps the marker when another player takes the tiles."""

    def lead_order(self):
        if self.taker not in (None, self.leader):
            return self.clockwise(self.leader)
        return super().lead_order()


@breaks("score.sets")
class SetsNeedSeparateTiles(CostaRica):
    """A tile with two of one species gives just one of them towards the sets."""

    def sets(self, pile):
        return super().sets([tile._replace(animals=tuple(set(tile.animals))) for tile in pile])


@breaks("winner.tie-break", "winner.largest-herd")
class TieGoesToMostOfOneTerrain(CostaRica):
    """The tie-break takes both species of a terrain to be animals of one type."""

    def herd_sizes(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        piles = [self.pooled(player)] if pooled else self.piles_of(player)
        return [
            count
            for pile in piles
            for count in Counter(tile.terrain for tile in pile for _ in tile.animals).values()
        ]


@breaks("two-colors.choice", "round.explorer-leaves")
class SecondThreatCostsBothColors(CostaRica):
    """In the variant, a second threat removes both of the leader's explorers from the group."""

    def leave(self, color):
        leaving = self.own(self.taker, self.group) if self.second_threat() else [color]
        for each in leaving:
            super().leave(each)


@breaks("explore.next-tile")
class PathKeepsClearOfOtherGroups(CostaRica):
    """A path may not go on to a tile beside another group while it has somewhere else to go."""

    def next_tiles(self):
        cells = super().next_tiles()
        others = [group for group in self.groups if group is not self.group]
        reserved = {cell for group in others for cell in self.neighbours(group.at)}
        return [cell for cell in cells if cell not in reserved] or cells


@breaks("end.no-explorers")
class EndsWithOneExplorerLeft(CostaRica):
    """The game ends when a single explorer is left on the board, who never gets to explore."""

    def finished(self):
        return super().finished() or sum(len(group.explorers) for group in self.groups) == 1


@breaks("question.scope", "question.count")
class CountsOnlyTheLatestFive(Tropico):
    """Counts and comparisons cover only the five cards that were turned over last."""

    def counted(self):
        return self.cards()[-5:]


@breaks("question.count")
class TwinCardsCountOnce(Tropico):
    """Cards with the same species and the same colour are counted as one animal."""

    def counted(self):
        return list({(card["animal"], card["color"]): card for card in self.cards()}.values())


@breaks("agree.same-answer")
class OneDissenterIsOutvoted(Tropico):
    """With four or more answers, all but one being the same passes for an agreement."""

    def agree(self):
        most = max(Counter(self.answers.values()).values())
        return super().agree() or (len(self.answers) >= 4 and most == len(self.answers) - 1)


@breaks("agree.pile-grows")
class AgreedCardGoesUnderTheAnimals(Tropico):
    """After an agreement the card joins the Animals pile at the bottom."""

    def grow(self):
        self.pile.insert(0, self.draw.pop(0))


@breaks("check.prizes")
class QuestionIsNotAPrize(Tropico):
    """The prizes are drawn from below the question, which goes under the draw pile."""

    def remove_prizes(self, count):
        self.bury()
        super().remove_prizes(count)


@breaks("check.score")
class LoneWrongPlayerPaysACard(Tropico):
    """A player who alone is wrong, against two or more who are right, loses a card."""

    def pay(self, scorers):
        correct = self.correct()
        wrong = [seat for seat in self.answers if seat not in correct]
        super().pay(scorers)
        if len(wrong) == 1 and len(correct) >= 2 and self.points[wrong[0]]:
            self.points[wrong[0]] -= 1


@breaks("check.correct", "agree.pile-grows", "turn.check")
class CheckClearsTheAddedAnimals(Tropico):
    """After a check that somebody wins, the Animals pile goes back to the opening five."""

    def pay(self, scorers):
        super().pay(scorers)
        del self.pile[self.opening :]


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


@breaks("view.won-cards", "view.draw-pile", ruling=True)
class WinnersSeeTheirPrizes(Tropico):
    """Players are shown the animals on the cards that they have won themselves."""

    def start(self):
        super().start()
        self.hands = [[] for _ in self.seats]

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(self.face(number))
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": list(self.hands[player])}


# Programming slips


@breaks("explore.face-down", "board.adjacent")
class NegativeIndexWrapsTheBoard(CostaRica):
    """A cell off the low side of the 9 by 9 array is taken for the one nine places further on."""

    def wrapped(self, action):
        if action.at is None:
            return action
        return action._replace(at=tuple(it + 9 if it < -4 else it for it in action.at))

    def accepts(self, action):
        return super().accepts(self.wrapped(action))

    def apply(self, action):
        super().apply(self.wrapped(action))


@breaks("explore.same-group")
class GroupZeroIsNoGroup(CostaRica):
    """Group 0 is falsy, so a later flip that names it is accepted in any other group's round."""

    def filled_in(self, action):
        if action.type == "reveal" and self.group and not action.group:
            return action._replace(group=self.group.number)
        return action

    def accepts(self, action):
        return super().accepts(self.filled_in(action))

    def apply(self, action):
        super().apply(self.filled_in(action))


@breaks("lead.skip", "lead.next")
class LeadSearchStopsAfterThreeSeats(CostaRica):
    """The search for a leader tries only three seats before it falls back on the old leader."""

    def lead_order(self):
        order = super().lead_order()
        return [*order[:3], self.leader, *order[3:]]


@breaks("offers.order")
class OffersRotateByIndexInGroup(CostaRica):
    """The list of a group's players is rotated by the leader's seat, not their place in it."""

    def offers(self):
        members = sorted(super().offers())
        start = self.leader % len(members)
        return members[start:] + members[:start]


@breaks("score.total", "score.species")
class PilePointsInSevenBits(CostaRica):
    """A pile's points are packed into seven bits, so they start again from 0 at 128."""

    def pile_points(self, pile):
        return super().pile_points(pile) & 0x7F


@breaks("explore.first-tile", "explore.own-group")
class RefusedFlipLocksTheGroup(CostaRica):
    """The group is stored before the cell is checked, so a refused first flip binds the leader."""

    def refuse(self, action):
        if action.type == "reveal" and action.player == self.leader and not self.group:
            group = self.numbered(action.group)
            if group in self.groups_to_lead():
                self.group = group


@breaks("threats.second")
class DeadEndLeavesTheThreatCount(CostaRica):
    """A round that all pass on at a dead end leaves its threat to be counted in the next."""

    carried = 0

    def threats(self):
        return super().threats() + self.carried

    def on_dead_end(self, passed_last):
        self.left_over = super().threats()
        super().on_dead_end(passed_last)

    def clear_round(self):
        super().clear_round()
        self.carried = getattr(self, "left_over", 0)
        self.left_over = 0


@breaks("two-colors.forced-choice")
class PassSlipsThroughAForcedChoice(CostaRica):
    """A pass is accepted during a forced choice of colour, and takes with the first colour."""

    def accepts(self, action):
        if self.forced and action.type == "pass":
            return action.player == self.waiting[0]
        return super().accepts(action)

    def decline(self, player):
        if self.forced:
            self.take(self.own(player, self.group)[0])
        else:
            super().decline(player)


@breaks("winner.tie-break", "winner.shared")
class SharedWinMatchesOnHerdAlone(CostaRica):
    """In a tie for the top score, anybody whose largest herd equals the winner's also wins."""

    def winners(self):
        winners = super().winners()
        if len(best(self.seats, self.score)) == 1:
            return winners
        herd = self.tie_break(winners[0])
        return [seat for seat in self.seats if self.tie_break(seat) == herd]


@breaks("view.face-down")
class RiskHintReadsHiddenTiles(CostaRica):
    """After one threat, the leader's view counts the threats on the tiles that may come next."""

    def view(self, player):
        view = super().view(player)
        if player == self.leader and self.threats() == 1:
            view["risk"] = sum(self.tiles[cell].threat for cell in self.next_tiles())
        return view


@breaks("question.ranges", "question.count")
class CountIsComparedAsText(Tropico):
    """A count is compared with the ends of a range as text, so 10 falls between 1 and 2."""

    def in_range(self, count, label):
        low, high = self.bounds(label)
        return str(low) <= str(count) <= str(high)


@breaks("question.scope", "question.count")
class CountsAreCachedForGood(Tropico):
    """A word's count is cached at its first check, and is not renewed when the pile grows."""

    def start(self):
        super().start()
        self.counts = {}

    def count(self, word):
        return self.counts.setdefault(word, super().count(word))


@breaks("agree.same-answer", "check.correct")
class AgreementIsComparedInPairs(Tropico):
    """Answers are compared two at a time, seat 0 with 1 and 2 with 3, but not across pairs."""

    def agree(self):
        words = [self.answers[seat] for seat in sorted(self.answers)]
        starts = [min(start, len(words) - 2) for start in range(0, len(words), 2)]
        return all(words[start] == words[start + 1] for start in starts)


@breaks("check.score")
class EighthSeatFallsOffTheMask(Tropico):
    """Those who are right are kept in a mask of seven bits, so seat 7 never scores."""

    def correct(self):
        mask = sum(1 << seat for seat in super().correct()) & 0x7F
        return [seat for seat in self.seats if mask >> seat & 1]


@breaks("check.prizes")
class PrizesArePoppedByIndex(Tropico):
    """The prizes are popped at index 0, 1, 2 and so on, which takes every other card."""

    def remove_prizes(self, count):
        for index in range(min(count, len(self.draw))):
            self.won.append(self.draw.pop(min(index, len(self.draw) - 1)))


@breaks("check.all-wrong")
class BuriedOneShortOfTheBottom(Tropico):
    """A buried question is inserted at index -1, which is above the bottom card."""

    def bury(self):
        self.draw.insert(-1, self.draw.pop(0))


@breaks("question.answers")
class LastQuestionsAnswersStillPass(Tropico):
    """After a burial, the answers of the buried question are accepted for the next one too."""

    stale = ()

    def resolve(self):
        self.stale = ()
        super().resolve()

    def bury(self):
        self.stale = self.offered()
        super().bury()

    def accepts(self, action):
        if not self.over and action.player in self.due() and action.answer in self.stale:
            return True
        return super().accepts(action)


@breaks("question.answers", "turn.choices")
class RefusedAnswerUsesUpTheTurn(Tropico):
    """A player is struck off before the answer is checked, so a refused one cannot be mended."""

    def refuse(self, action):
        if not self.over and action.player in self.due() and len(self.due()) > 1:
            self.asked = [seat for seat in self.asked if seat != action.player]


@breaks("end.order", "end.five-cards")
class EmptyPileIsTestedFirst(Tropico):
    """The draw pile is tested before the scores, so a win with the last card can be missed."""

    def outcome(self):
        return super().outcome() if self.draw else self.out_of_cards()


@breaks("turn.start", "answer.everyone")
class AnswersOutliveAnAbandonedGame(Tropico):
    """Answers that were placed when a game was abandoned are still there in the next one."""

    def inherit(self, previous):
        if previous.started and previous.players == self.players:
            self.answers = dict(previous.answers)


@breaks("view.sealed")
class AnsweredListIsSortedByAnswer(Tropico):
    """The view lists those who have answered in the order of their sealed answers."""

    def view(self, player):
        answered = sorted(self.answers, key=lambda seat: (self.answers[seat], seat))
        return super().view(player) | {"answered": answered}
