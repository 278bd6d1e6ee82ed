"""Costa Rica: mistakes in who leads next, and in when the game ends."""

from collections import Counter

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks


@breaks("end.between-rounds")
class EndsOnLastFlip(CostaRica):
    """The game ends when the last tile is flipped, before anybody can take it."""

    def flip(self, cell):
        if self.face_down == {cell}:
            self.face_down.clear()
            self.end_round()
        else:
            super().flip(cell)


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


@breaks("end.count-up", "score.total")
class FinalScoresMissAForcedTake(CostaRica):
    """Only the take handler refreshes the scoreboard, so a closing automatic take is left out."""

    def start(self):
        super().start()
        self.scoreboard = [0] * self.players

    def apply(self, action):
        super().apply(action)
        if action.type == "take" or not self.over:
            self.scoreboard = [self.score(seat) for seat in self.seats]

    def scores(self):
        return self.scoreboard


@breaks("end.no-explorers", "lead.skip")
class EndsWhenFirstPlayerIsOut(CostaRica):
    """The game ends as soon as any player has no explorer."""

    def finished(self):
        return super().finished() or not all(map(self.can_lead, self.seats))


@breaks("end.no-explorers")
class EndsWhenOnePlayerIsLeft(CostaRica):
    """The game ends when only one player has explorers."""

    def finished(self):
        return super().finished() or sum(map(self.can_lead, self.seats)) == 1


@breaks("end.no-explorers")
class RoundLimit(CostaRica):
    """A guard against endless games stops play after 24 rounds, though five players can need 30."""

    rounds = 0

    def finished(self):
        self.rounds += 1
        return super().finished() or self.rounds == 24


@breaks("end.no-explorers")
class OneLastLap(CostaRica):
    """Once a player has no explorer left, play lasts only one more round for each other player."""

    rounds_left = None

    def end_round(self):
        if self.rounds_left is not None:
            self.rounds_left -= 1
        super().end_round()
        if self.rounds_left is None and not all(map(self.can_lead, self.seats)):
            self.rounds_left = self.players - 1

    def finished(self):
        return self.rounds_left == 0 or super().finished()


@breaks("end.no-explorers")
class EndsWithOneExplorerLeft(CostaRica):
    """The game ends when a single explorer is left on the board, who never gets to explore."""

    def finished(self):
        return super().finished() or sum(len(group.explorers) for group in self.groups) == 1


@breaks("end.no-explorers")
class GameEndsWhenAColorIsOut(CostaRica):
    """The two-colour game ends once each player has used up one of their colours."""

    def finished(self):
        left = {color for group in self.groups for color in group.explorers}
        out = {color % self.players for color in self.colors() if color not in left}
        return super().finished() or len(out) == self.players


@breaks("lead.next")
class LeadPassesFromTaker(CostaRica):
    """The lead goes to the player after the taker."""

    def lead_order(self):
        return self.clockwise((self.leader if self.taker is None else self.taker) + 1)


@breaks("lead.next")
class LeadCannotReturn(CostaRica):
    """The search for a leader stops short of the old one, and lands on a player who is out."""

    def next_leader(self):
        others = self.lead_order()[:-1]
        return next(filter(self.can_lead, others), others[-1])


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


@breaks("lead.next")
class SeatZeroIsNoNextLeader(CostaRica):
    """When seats are skipped, the search for a leader takes seat 0 for false and goes past it."""

    def next_leader(self):
        order = self.lead_order()
        if self.can_lead(order[0]):
            return order[0]
        able = [seat for seat in order if self.can_lead(seat)]
        return next(filter(None, able), able[0])


@breaks("lead.next")
class OutbidLeaderLeadsAgain(CostaRica):
    """A leader keeps the marker when another player takes the tiles."""

    def lead_order(self):
        if self.taker not in (None, self.leader):
            return self.clockwise(self.leader)
        return super().lead_order()


@breaks("lead.next")
class BittenLeaderLeadsAgain(CostaRica):
    """A leader who ran into a second threat keeps the marker and leads the next round too."""

    def lead_order(self):
        return self.clockwise(self.leader) if self.second_threat() else super().lead_order()


@breaks("lead.next")
class MarkerStaysWithTheExpedition(CostaRica):
    """The lead goes to the next player still in the group that just moved, if it has any."""

    def next_leader(self):
        if self.group in self.groups:
            return next(seat for seat in self.lead_order() if self.own(seat, self.group))
        return super().next_leader()


@breaks("lead.skip")
class CutOffExplorersStillCounted(CostaRica):
    """A player's tally of explorers goes down when they take, but not when they are cut off."""

    lost = ()

    def cut_off(self):
        self.lost = [*self.lost, *filter(self.stranded, self.groups)]
        super().cut_off()

    def can_lead(self, player):
        return any(self.own(player, group) for group in (*self.groups, *self.lost))


@breaks("lead.skip")
class SkipsOneSeatOnly(CostaRica):
    """The lead passes over one player who is out, but not two in a row."""

    def next_leader(self):
        first, second = self.lead_order()[:2]
        return first if self.can_lead(first) else second


@breaks("lead.skip", "end.no-explorers")
class GameOverWhenLeadReachesEmptySeat(CostaRica):
    """The game ends for everybody when the lead comes to a player who has no explorer left."""

    def finished(self):
        return super().finished() or not self.can_lead(self.lead_order()[0])


@breaks("lead.skip", "lead.next")
class LeadSearchStopsAfterThreeSeats(CostaRica):
    """The search for a leader tries only three seats before it falls back on the old leader."""

    def lead_order(self):
        order = super().lead_order()
        return [*order[:3], self.leader, *order[3:]]


@breaks("lead.skip")
class UnlinkedLeaderKeepsOldSuccessor(CostaRica):
    """Seats form a linked ring, and a leader who drops out still points to one unlinked later."""

    def start(self):
        super().start()
        self.after = {seat: (seat + 1) % self.players for seat in self.seats}
        self.ring = list(self.seats)

    def next_leader(self):
        for seat in [seat for seat in self.ring if not self.can_lead(seat)]:
            before = self.ring[self.ring.index(seat) - 1]
            self.after[before] = self.after[seat]
            self.ring.remove(seat)
        return self.after[self.leader]


@breaks("lead.skip", "two-colors.turns")
class CutOffCountsPlayersOnce(CostaRica):
    """A player's count of explorers falls by one when a group with both colours is cut off."""

    def start(self):
        super().start()
        self.uncounted = Counter()

    def cut_off(self):
        for group in filter(self.stranded, self.groups):
            self.uncounted.update(seat for seat in self.seats if len(self.own(seat, group)) > 1)
        super().cut_off()

    def can_lead(self, player):
        return super().can_lead(player) or self.uncounted[player] > 0


@breaks("lead.skip", "lead.next")
class SkippingCannotReachSeatZero(CostaRica):
    """The search past a finished player takes seat 0 for not found, and tries it only last."""

    def lead_order(self):
        following, *rest = super().lead_order()
        return [following, *filter(None, rest), 0]


@breaks("lead.skip", "round.order")
class CutOffLeaderReplacedUnchecked(CostaRica):
    """Picks the leader before cut-offs, and replaces a stranded one by the next seat unchecked."""

    def cut_off(self):
        self.heir = super().next_leader()
        super().cut_off()

    def next_leader(self):
        return self.heir if self.can_lead(self.heir) else (self.heir + 1) % self.players


@breaks("lead.skip", "lead.next")
class LeadSearchGivesUpEarly(CostaRica):
    """The search for a leader tries three seats, then falls back on an explorer in any group."""

    def next_leader(self):
        for seat in self.lead_order()[:3]:
            if self.can_lead(seat):
                return seat
        return self.groups[0].explorers[0] % self.players
