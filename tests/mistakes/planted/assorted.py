"""Both games: mistakes on all topics."""

from collections import Counter

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import Action, best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("setup.players")
class FivePlayersRefused(CostaRica):
    """No more than four may play."""

    player_counts = range(2, 5)


@breaks("lead.next")
class LeadGoesAnticlockwise(CostaRica):
    """The lead passes round the table the wrong way."""

    def lead_order(self):
        return [(self.leader - 1 - step) % self.players for step in self.seats]


@breaks("lead.next")
class LeaderStaysAfterSecondThreat(CostaRica):
    """The lead does not pass after a second threat."""

    def lead_order(self):
        return self.clockwise(self.leader + (not self.second_threat()))


@breaks("offers.order")
class OthersOfferedInSeatOrder(CostaRica):
    """After the leader, the offers go up from player 0."""

    def offer_order(self):
        return sorted(self.seats, key=lambda seat: seat != self.leader)


@breaks("offers.order")
class AnybodyPassesForTheDecider(CostaRica):
    """A pass from anybody in the group is accepted, and counts as the deciding player's."""

    def accepts(self, action):
        if action.type == "pass" and self.waiting and self.own(action.player, self.group):
            action = Action(self.waiting[0], "pass")
        return super().accepts(action)


@breaks("explore.face-down")
class EmptySpaceAccepted(CostaRica):
    """An empty space is not listed as a round's first tile, but is accepted."""

    def accepts(self, action):
        group = self.numbered(action.group)
        if not self.path and action.player == self.leader and group in self.groups_to_lead():
            return action.at in self.tiles and action.at in self.neighbours(group.at)
        return super().accepts(action)


@breaks("threats.leader-keeps")
class TilesAfterFirstThreatLost(CostaRica):
    """After a second threat, the leader keeps only what was found before the first."""

    def after_threats(self):
        found = self.found()
        first = [tile.threat for tile in found].index(True)
        return found[:first], found[first:]


@breaks("threats.second")
class FirstTilesThreatMissed(CostaRica):
    """A threat on a round's first tile is not counted."""

    def threats(self):
        return sum(tile.threat for tile in self.found()[1:])


@breaks("dead-end.taker", ruling=True)
class LastOfferedIsHighestSeat(CostaRica):
    """Under `last_offered_takes`, the tiles go to the highest seat in the group."""

    def on_dead_end(self, passed_last):
        super().on_dead_end(max(self.offers()))


@breaks("dead-end.discard", ruling=True)
class AbandonedTilesNotCounted(CostaRica):
    """Tiles that are given up at a dead end vanish without joining the discards."""

    def abandon(self):
        self.group.explorers = []
        self.end_round()


@breaks("cut-off.no-tile")
class CutOffBesideOneTile(CostaRica):
    """A group on the board is cut off when it has just one tile beside it."""

    def stranded(self, group):
        return len(self.beside(group.at)) <= (group.at in self.tiles)


@breaks("two-colors.forced-choice")
class NoColorChoiceWithoutTiles(CostaRica):
    """A leader with no tile to keep is not asked which colour leaves."""

    def on_second_threat(self):
        if len(self.path) == 2:
            self.take(self.own(self.leader, self.group)[0])
        else:
            super().on_second_threat()


@breaks("two-colors.forced-choice")
class DeadEndPicksColor(CostaRica):
    """A player who must take at a dead end is not asked which colour leaves."""

    def force(self, player):
        if self.second_threat():
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("two-colors.score")
class BetterColorScores(CostaRica):
    """A player scores only the better of their two piles."""

    def score(self, player):
        return max(map(self.pile_points, self.piles_of(player)))


@breaks("score.species")
class SixAnimalsScoreTwenty(CostaRica):
    """The table has 20 for six animals."""

    def table(self, count):
        return 20 if count == 6 else super().table(count)


@breaks("score.sets")
class SetsCountTiles(CostaRica):
    """A pair of one species counts once towards sets."""

    def sets(self, pile):
        herd = Counter(animal for tile in pile for animal in set(tile.animals))
        return min(herd[species] for species in SPECIES)


@breaks("winner.shared")
class LevelPlayersAllLose(CostaRica):
    """When the tie-break fails, nobody wins."""

    def winners(self):
        winners = super().winners()
        return winners if len(winners) == 1 else []


@breaks("view.face-down")
class BoardShownAtTheEnd(CostaRica):
    """Once the game is over, players are sent the fronts of the tiles that were never flipped."""

    def back(self, cell):
        return self.tiles[cell] if self.over else super().back(cell)


@breaks("setup.players")
class TwoPlayersRefused(Tropico):
    """It takes at least three to play."""

    player_counts = range(3, 9)


@breaks("question.scope")
class NewestAnimalNotCounted(Tropico):
    """After an agreement, the new animal is not counted until another covers it."""

    def counted(self):
        return self.cards()[: max(len(self.pile) - 1, 5)]


@breaks("question.compare", "question.as-many")
class AtLeastReversed(Tropico):
    """Under `at_least`, the two counts are compared the wrong way round."""

    def as_many(self, first, second):
        return super().as_many(second, first)


@breaks("question.compare", "question.as-many")
class RangesCompared(Tropico):
    """Two counts are the same if they fall in the same range."""

    def as_many(self, first, second):
        return super().as_many(first, second) or self.range_for(first) == self.range_for(second)


@breaks("question.ranges")
class CountComparedAsText(Tropico):
    """A count is compared with the ends of a range as text, so 10 falls in 1-2."""

    def in_range(self, count, label):
        low, high = self.bounds(label)
        return str(low) <= str(count) <= str(high)


@breaks("agree.same-answer")
class EndsOfTableAgree(Tropico):
    """The first and the last answer to be placed are compared to see if all agree."""

    def agree(self):
        said = list(self.answers.values())
        return said[0] == said[-1]


@breaks("check.score")
class ScoredByOrderOfAnswering(Tropico):
    """Answers are kept in the order placed and read back by seat, so the wrong players score."""

    def correct(self):
        right = self.right_answer()
        placed = zip(self.asked, self.answers.values(), strict=True)
        return [seat for seat, answer in placed if answer == right]


@breaks("check.all-wrong")
class BuriedAboveBottomCard(Tropico):
    """A buried question goes in just above the bottom card."""

    def bury(self):
        self.draw.insert(-1, self.draw.pop(0))


@breaks("check.short-pile", ruling=True)
class LastCardsToFastest(Tropico):
    """Under `seat_order`, the last cards go to those who answered first."""

    def scorers(self, correct):
        return super().scorers([seat for seat in self.answers if seat in correct])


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


@breaks("end.tie-players", ruling=True)
class PlayOffNeverNarrows(Tropico):
    """Under `tied_only`, a player who falls behind in the play-off goes on answering."""

    finalists = None

    def playing(self):
        if self.goal_reached():
            self.finalists = self.finalists or super().playing()
        return self.finalists or super().playing()


@breaks("end.tie")
class OnlyTwoWayTiesPlayOn(Tropico):
    """A tie of three or more at five cards is won by the lowest seat."""

    def victors(self):
        ahead = best(self.seats, self.points.__getitem__)
        return ahead[:1] if self.goal_reached() and len(ahead) != 2 else None


@breaks("view.sealed")
class RightSoFarSent(Tropico):
    """Players are told which of the answers placed so far are right."""

    def view(self, player):
        right = self.correct() if self.answers else []
        return super().view(player) | {"right": right}
