"""Costa Rica: mistakes in threats and dead ends."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks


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


@breaks("threats.leader-keeps")
class SafeTilesLost(CostaRica):
    """After a second threat, every tile of the round is discarded."""

    def after_threats(self):
        return [], self.found()


@breaks("round.group-lasts", "round.explorer-leaves")
class SecondThreatRemovesGroup(CostaRica):
    """A second threat sends the whole group home."""

    def leave(self, color):
        super().leave(color)
        if self.second_threat():
            self.group.explorers = []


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


@breaks("round.group-moves")
class GroupMovesToLastKeptTile(CostaRica):
    """After a second threat, the group moves to the last tile that the leader kept."""

    def destination(self):
        if not self.second_threat():
            return super().destination()
        return [self.group.at, *(cell for cell in self.path if not self.tiles[cell].threat)][-1]


@breaks("threats.discard")
class ThreatTilesStayOnBoard(CostaRica):
    """After a second threat, the two threat tiles are turned face down again."""

    def after_threats(self):
        self.face_down.update(cell for cell in self.path if self.tiles[cell].threat)
        return super().after_threats()[0], []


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


@breaks("turn.after-pass", "dead-end.taker")
class DeadEndHangs(CostaRica):
    """When all pass at a dead end, the game waits for a flip that cannot be made."""

    def on_dead_end(self, passed_last):
        pass


@breaks("dead-end.offers", ruling=True)
class DeadEndSkipsOffers(CostaRica):
    """A dead end is settled as soon as it is reached, with no offers."""

    def flip(self, cell):
        super().flip(cell)
        if self.path and not self.forced and self.dead_end():
            self.on_dead_end(self.waiting[-1])


@breaks("dead-end.taker", ruling=True)
class DeadEndForfeitsTiles(CostaRica):
    """When all pass at a dead end, the tiles are discarded under every reading."""

    def on_dead_end(self, passed_last):
        self.abandon()


@breaks("dead-end.no-exit")
class FaceUpTilesAreExits(CostaRica):
    """A face-up neighbour counts as a way on, so the dead end is missed and the game hangs."""

    def dead_end(self):
        return super().dead_end() and len(self.path) == 1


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
