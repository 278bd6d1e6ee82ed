"""Costa Rica: mistakes in threats and dead ends."""

from collections import Counter

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks


@breaks("dead-end.discard", ruling=True)
class AbandonedTilesNotCounted(CostaRica):
    """Tiles that are given up at a dead end vanish without joining the discards."""

    def abandon(self):
        self.group.explorers = []
        self.end_round()


@breaks("dead-end.no-exit")
class FaceUpTilesAreExits(CostaRica):
    """A face-up neighbour counts as a way on, so the dead end is missed and the game hangs."""

    def dead_end(self):
        return super().dead_end() and len(self.path) == 1


@breaks("dead-end.no-exit", "board.adjacent")
class DeadEndGridWraps(CostaRica):
    """The dead-end test reads a grid in which index -1 finds the tile at the opposite corner."""

    def dead_end(self):
        span = range(-self.radius, self.radius + 1)
        grid = [[(q, r) in self.face_down for r in span] for q in span]
        return not any(
            grid[q + self.radius][r + self.radius]
            for q, r in self.neighbours(self.path[-1])
            if max(q, r) <= self.radius
        )


@breaks("dead-end.offers", ruling=True)
class DeadEndSkipsOffers(CostaRica):
    """A dead end is settled as soon as it is reached, with no offers."""

    def flip(self, cell):
        super().flip(cell)
        if self.path and not self.forced and self.dead_end():
            self.on_dead_end(self.waiting[-1])


@breaks("dead-end.offers", "threats.discard", ruling=True)
class DeadEndKeepsThreats(CostaRica):
    """A second threat on a dead end is settled as a dead end, so both threats are kept."""

    def after_threats(self):
        return self.claimed() if self.dead_end() else super().after_threats()


@breaks("dead-end.offers", "threats.leader-keeps", ruling=True)
class DeadEndThreatLosesSafeTiles(CostaRica):
    """A second threat on a dead end loses every tile of the round."""

    def after_threats(self):
        return ([], self.found()) if self.dead_end() else super().after_threats()


@breaks("dead-end.offers", ruling=True)
class DeadEndThreatSettledTwice(CostaRica):
    """A second threat on a dead end ends the round twice, so the lead moves on twice."""

    def end_round(self):
        twice = self.second_threat() and self.dead_end()
        super().end_round()
        if twice and not self.over:
            super().end_round()


@breaks("dead-end.taker", ruling=True)
class DeadEndForfeitsTiles(CostaRica):
    """When all pass at a dead end, the tiles are discarded under every reading."""

    def on_dead_end(self, passed_last):
        self.abandon()


@breaks("dead-end.taker", ruling=True)
class LastOfferedIsHighestSeat(CostaRica):
    """Under `last_offered_takes`, the tiles go to the highest seat in the group."""

    def on_dead_end(self, passed_last):
        super().on_dead_end(max(self.offers()))


@breaks("dead-end.taker", ruling=True)
class LastPasserPromptGoesToLeader(CostaRica):
    """A last passer with two colours at a dead end opens a prompt that always asks the leader."""

    def force(self, player):
        super().force(self.leader if len(self.own(player, self.group)) > 1 else player)


@breaks("dead-end.taker", "dead-end.discard", ruling=True)
class EmptyBoardSkipsDeadEndReading(CostaRica):
    """Hands the leader the haul when all pass on the board's last tile, whatever the reading."""

    def on_dead_end(self, passed_last):
        if self.face_down:
            super().on_dead_end(passed_last)
        else:
            self.force(self.leader)


@breaks("threats.discard")
class FirstThreatKept(CostaRica):
    """After a second threat, only that tile is discarded."""

    def after_threats(self):
        return self.found()[:-1], self.found()[-1:]


@breaks("threats.discard")
class BothThreatsKept(CostaRica):
    """After a second threat, the leader takes both threat tiles with the rest."""

    def after_threats(self):
        return self.claimed()


@breaks("threats.discard")
class ThreatTilesStayOnBoard(CostaRica):
    """After a second threat, the two threat tiles are turned face down again."""

    def after_threats(self):
        self.face_down.update(cell for cell in self.path if self.tiles[cell].threat)
        return super().after_threats()[0], []


@breaks("threats.leader-keeps")
class SafeTilesLost(CostaRica):
    """After a second threat, every tile of the round is discarded."""

    def after_threats(self):
        return [], self.found()


@breaks("threats.leader-keeps")
class EmptyHaulKeepsExplorer(CostaRica):
    """A leader with no tile to keep does not lose their explorer."""

    def leave(self, color):
        if not (self.second_threat() and len(self.path) == 2):
            super().leave(color)


@breaks("threats.leader-keeps")
class EmptyHaulCrashes(CostaRica):
    """The engine crashes when a second threat leaves no tile to keep."""

    def collect(self, color, tiles):
        self.last_taken = tiles[-1]
        super().collect(color, tiles)


@breaks("threats.leader-keeps")
class TilesAfterFirstThreatLost(CostaRica):
    """After a second threat, the leader keeps only what was found before the first."""

    def after_threats(self):
        found = self.found()
        first = [tile.threat for tile in found].index(True)
        return found[:first], found[first:]


@breaks("threats.leader-keeps")
class SafeTilesDealtRound(CostaRica):
    """After a second threat the safe tiles are dealt round the group, the leader's first."""

    def collect(self, color, tiles):
        if not self.second_threat():
            super().collect(color, tiles)
            return
        sharers = [color] + [other for other in self.group.explorers if other != color]
        for index, tile in enumerate(tiles):
            self.piles[sharers[index % len(sharers)]].append(tile)


@breaks("threats.leader-keeps", "round.explorer-leaves")
class LoneExplorerSurvivesEmptyBust(CostaRica):
    """A lone explorer who meets two threats and has no tile to keep stays on the board."""

    def leave(self, color):
        empty_handed = self.second_threat() and len(self.path) == 2
        if not (empty_handed and len(self.group.explorers) == 1):
            super().leave(color)


@breaks("threats.leader-keeps")
class TilesBetweenThreatsAreLost(CostaRica):
    """After a second threat the leader keeps only the tiles that came before the first."""

    def after_threats(self):
        found = self.found()
        first = [tile.threat for tile in found].index(True)
        return found[:first], found[first:]


@breaks("threats.second")
class ThreatsCarryOver(CostaRica):
    """The count of threats is cleared only by a second threat, not by every round."""

    carried = 0

    def threats(self):
        return self.carried + super().threats()

    def end_round(self):
        self.carried = self.threats() % 2
        super().end_round()


@breaks("threats.second", "threats.single")
class ThreatsInPileCount(CostaRica):
    """A threat tile in the leader's pile counts as the round's first."""

    def threats(self):
        found = super().threats()
        return found and found + any(tile.threat for tile in self.pooled(self.leader))


@breaks("threats.second")
class OnlyConsecutiveThreats(CostaRica):
    """Two threats end a round only if one directly follows the other."""

    def threats(self):
        return sum(tile.threat for tile in self.found()[-2:])


@breaks("threats.second")
class ThirdThreatNeeded(CostaRica):
    """It takes three threats to end a round."""

    def second_threat(self):
        return self.threats() >= 3


@breaks("threats.second", "turn.after-flip")
class SecondThreatOffered(CostaRica):
    """The offers go round after a second threat, and the leader takes only if all pass."""

    def on_second_threat(self):
        self.waiting = self.offers()

    def decline(self, player):
        if self.second_threat() and len(self.waiting) == 1:
            self.force(self.leader)
        else:
            super().decline(player)


@breaks("threats.second")
class FirstTilesThreatMissed(CostaRica):
    """A threat on a round's first tile is not counted."""

    def threats(self):
        return sum(tile.threat for tile in self.found()[1:])


@breaks("threats.second", "turn.after-flip")
class ThreatsMustMatch(CostaRica):
    """Two threats end the round only if they lie on the same terrain, like matching hazards."""

    def second_threat(self):
        hazards = Counter(tile.terrain for tile in self.found() if tile.threat)
        return max(hazards.values(), default=0) >= 2


@breaks("threats.second")
class LoneExplorerSurvivesTwoThreats(CostaRica):
    """The last explorer of a group is stopped by a third threat and not by a second."""

    def second_threat(self):
        return self.threats() >= (3 if len(self.group.explorers) == 1 else 2)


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


@breaks("threats.second")
class ThreatOutlivesDiscardedDeadEnd(CostaRica):
    """A dead end that is discarded skips the reset of the threat count, which goes on."""

    def start(self):
        super().start()
        self.carried = 0

    def threats(self):
        return self.carried + super().threats()

    def abandon(self):
        self.carried = self.threats()
        super().abandon()

    def take(self, color):
        super().take(color)
        self.carried = 0


@breaks("threats.second")
class ThreatFollowsTheExpedition(CostaRica):
    """A group remembers a single threat from its last round, so one more ends its next round."""

    def start(self):
        super().start()
        self.carried = [0] * 6

    def threats(self):
        return super().threats() + self.carried[self.group.number]

    def end_round(self):
        self.carried[self.group.number] = 0 if self.second_threat() else super().threats()
        super().end_round()


@breaks("threats.second")
class CentreThreatIsFalsy(CostaRica):
    """Remembers the first threat by its packed cell, which for the centre is 0 and means none."""

    def second_threat(self):
        first = None
        for q, r in self.path:
            if self.tiles[q, r].threat:
                if first:
                    return True
                first = q * (2 * self.radius + 1) + r
        return False


@breaks("threats.second")
class FirstMoveOfAGroupIsSafe(CostaRica):
    """A threat on the corner tile that a group had to start with is not counted."""

    def threats(self):
        unmoved = self.group.at == self.starting_space(self.group.number)
        return sum(tile.threat for tile in self.found()[1 if unmoved else 0 :])


@breaks("threats.single")
class SingleThreatDiscarded(CostaRica):
    """A lone threat tile is discarded from the haul."""

    def claimed(self):
        return self.after_threats()


@breaks("threats.single")
class SingleThreatScoresNothing(CostaRica):
    """A lone threat tile goes on the pile, but its animals earn no points."""

    def pile_points(self, pile):
        return super().pile_points([tile for tile in pile if not tile.threat])


@breaks("threats.single")
class ThreatTilesScoreNothing(CostaRica):
    """A threat tile in a pile is taken to have no effect at all, so its animals are not counted."""

    def herd(self, pile):
        return super().herd([tile for tile in pile if not tile.threat])


@breaks("threats.single", "claim.all-tiles")
class ColorPromptDropsLoneThreat(CostaRica):
    """Ends each forced choice of colour as a second threat, so a dead end loses its lone threat."""

    def claimed(self):
        return self.after_threats() if self.forced else super().claimed()


@breaks("threats.single", "claim.all-tiles")
class LoneExplorerDropsTheThreat(CostaRica):
    """The last explorer of a group discards a single threat tile when they stop and take."""

    def claimed(self):
        return self.after_threats() if len(self.group.explorers) == 1 else super().claimed()
