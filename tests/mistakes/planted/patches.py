"""Mistakes of running totals, caches and patched-in cases, which show only in rare positions."""

from collections import Counter
from ctypes import c_int8

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import Action, best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Costa Rica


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


@breaks("dead-end.taker", ruling=True)
class LastPasserPromptGoesToLeader(CostaRica):
    """A last passer with two colours at a dead end opens a prompt that always asks the leader."""

    def force(self, player):
        super().force(self.leader if len(self.own(player, self.group)) > 1 else player)


@breaks("two-colors.forced-choice", "end.between-rounds")
class LastTileEndsBeforeColorIsNamed(CostaRica):
    """With no tile left face down, a forced take is settled at once on the first colour."""

    def force(self, player):
        if self.face_down:
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("round.order", "cut-off.any-group", ruling=True)
class DiscardPassesLeadBeforeCutOff(CostaRica):
    """After a discarded dead end, and only then, the lead passes before groups are cut off."""

    def abandon(self):
        self.discarded += self.found()
        self.groups.remove(self.group)
        self.leader = self.next_leader()
        self.cut_off()
        if self.finished():
            self.finish()
        self.clear_round()


@breaks("score.sets")
class OneSetBonusPerHaul(CostaRica):
    """The bonus is added when a haul raises the number of sets, once even if it adds two."""

    def start(self):
        super().start()
        self.bonus = [0 for _ in self.colors()]

    def collect(self, color, tiles):
        before = self.sets(self.piles[color])
        super().collect(color, tiles)
        if self.sets(self.piles[color]) > before:
            self.bonus[color] += 20

    def score(self, player):
        species = sum(map(self.species_points, self.piles_of(player)))
        return species + sum(self.bonus[player :: self.players])


@breaks("winner.tie-break")
class BetterHerdUnseatsOneSharer(CostaRica):
    """In one pass over the tied seats, a larger herd replaces only the last of those who share."""

    def winners(self):
        first, *others = best(self.seats, self.score)
        winners = [first]
        for seat in others:
            if self.tie_break(seat) > self.tie_break(winners[-1]):
                winners[-1] = seat
            elif self.tie_break(seat) == self.tie_break(winners[-1]):
                winners.append(seat)
        return winners


@breaks("winner.tie-break", "winner.largest-herd")
class LargestHerdMissesThreatHauls(CostaRica):
    """The stored largest herd is refreshed by ordinary takes, but not after a second threat."""

    def start(self):
        super().start()
        self.largest = [0] * self.players

    def collect(self, color, tiles):
        super().collect(color, tiles)
        if not self.second_threat():
            self.largest[self.taker] = super().tie_break(self.taker)

    def tie_break(self, player):
        return self.largest[player]


@breaks("two-colors.tie-break", ruling=True)
class PooledHerdsCappedByColor(CostaRica):
    """The pooled tie-break adds up the two colours' scoring tallies, each already capped."""

    def herd_sizes(self, player):
        if not self.two_colors or self.rulings["two_color_tiebreak"] != "pooled":
            return super().herd_sizes(player)
        herds = [self.herd(pile) for pile in self.piles_of(player)]
        return [sum(self.capped(herd[species]) for herd in herds) for species in SPECIES]


@breaks("end.final")
class OfferOutlivesDiscardedEnding(CostaRica):
    """If a discarded dead end finishes the game, its last offer stays open to another pass."""

    def start(self):
        super().start()
        self.open_offer = None

    def on_dead_end(self, passed_last):
        super().on_dead_end(passed_last)
        if self.over and self.rulings["dead_end"] == "discard":
            self.open_offer = Action(passed_last, "pass")

    def accepts(self, action):
        return action == self.open_offer or super().accepts(action)

    def apply(self, action):
        if not self.over:
            super().apply(action)


@breaks("offers.pass", "setup.start")
class PromptFlagSurvivesNewGame(CostaRica):
    """Only the end of a round clears the forced flag, so a game left at a prompt hands it on."""

    def inherit(self, previous):
        self.forced = previous.started and previous.forced


@breaks("view.face-down")
class FlipRefusedAtPromptIsShown(CostaRica):
    """The guard for the colour prompt comes after the tile is fetched, so a refused flip shows."""

    def clear_round(self):
        super().clear_round()
        self.fetched = []

    def refuse(self, action):
        if self.forced and action in self.flips():
            self.fetched = [(action.at, self.tiles[action.at])]

    def view(self, player):
        view = super().view(player)
        return view | {"revealed": view["revealed"] + self.fetched}


# Tropico


@breaks("question.compare", "question.count")
class TalliesStopAtOpenRange(Tropico):
    """Tallies stop where the open range starts, so two large counts always compare as equal."""

    def as_many(self, first, second):
        for label in self.setup["ranges"]:
            if label.endswith("+"):
                top = self.bounds(label)[0]
                first, second = min(first, top), min(second, top)
        return super().as_many(first, second)


@breaks("check.all-wrong")
class BuryingTheOnlyCardLosesIt(Tropico):
    """The linked draw pile moves its head on before it appends, and so loses a lone card."""

    def bury(self):
        top, *below = self.draw
        self.draw = [*below, top] if below else []


@breaks("check.short-pile", ruling=True)
class ShortPlayOffDealsToWrongPlayers(Tropico):
    """A play-off deals a short pile along all who answered, so a wrong one uses up a card."""

    def scorers(self, correct):
        rationed = self.rulings["short_pile"] == "seat_order" and len(correct) > len(self.draw)
        if rationed and self.goal_reached():
            reached = [seat for seat in self.asked if seat >= correct[0]][: len(self.draw)]
            return [seat for seat in reached if seat in correct]
        return super().scorers(correct)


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


@breaks("end.order")
class SeatZeroLosesLastCardWin(Tropico):
    """The patch for a win on the last card tests the champion's seat for truth, and 0 is false."""

    def outcome(self):
        if self.draw:
            return super().outcome()
        champion = (self.victors() or [None])[0]
        return [champion] if champion else self.out_of_cards()


@breaks("end.empty-pile", ruling=True)
class SharedWinInSignedByte(Tropico):
    """Sharers of a win are bits of a signed byte, read while positive, so seat 7 wipes them."""

    def out_of_cards(self):
        winners = super().out_of_cards()
        if len(winners) < 2:
            return winners
        return winners if c_int8(sum(1 << seat for seat in winners)).value > 0 else []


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


@breaks("answer.reveal", "end.tie-players")
class RefusedOnlookerCountsAsAnswer(Tropico):
    """A seat is marked as heard before it is refused for being out of the play-off."""

    def ask(self):
        super().ask()
        self.heard = set()

    def refuse(self, action):
        if not self.over and action.player not in self.asked and action.answer in self.offered():
            self.heard.add(action.player)

    def all_in(self):
        return len(self.heard | set(self.answers)) >= len(self.asked)
