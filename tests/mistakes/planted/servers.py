"""Wrong engines as the author of a multiplayer web server might write them in a hurry."""

import json
import zlib
from collections import Counter

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebooks


@breaks("lead.next")
class MarkerStaysWithTheExpedition(CostaRica):
    """The lead goes to the next player still in the group that just moved, if it has any."""

    def next_leader(self):
        if self.group in self.groups:
            return next(seat for seat in self.lead_order() if self.own(seat, self.group))
        return super().next_leader()


@breaks("explore.first-tile")
class NoTurningBackToTheRim(CostaRica):
    """A group that has moved inland may not open a round on the rim while it has another way."""

    def on_rim(self, cell):
        return max(abs(cell[0]), abs(cell[1]), abs(sum(cell))) >= self.radius

    def first_tiles(self, group):
        cells = super().first_tiles(group)
        if self.on_rim(group.at):
            return cells
        return [cell for cell in cells if not self.on_rim(cell)] or cells


@breaks("threats.second")
class FirstMoveOfAGroupIsSafe(CostaRica):
    """A threat on the corner tile that a group had to start with is not counted."""

    def threats(self):
        unmoved = self.group.at == self.starting_space(self.group.number)
        return sum(tile.threat for tile in self.found()[1 if unmoved else 0 :])


@breaks("threats.single", "claim.all-tiles")
class LoneExplorerDropsTheThreat(CostaRica):
    """The last explorer of a group discards a single threat tile when they stop and take."""

    def claimed(self):
        return self.after_threats() if len(self.group.explorers) == 1 else super().claimed()


@breaks("explore.must-flip")
class LeaderHasTheLastWord(CostaRica):
    """Once all the rivals have passed too, the leader may still take instead of flipping."""

    def flips(self):
        if self.path and len(self.offers()) > 1:
            return super().flips() + self.takes(self.leader)
        return super().flips()


@breaks("cut-off.no-tile", "cut-off.any-group", "round.order")
class WaitingGroupStepsOntoItsEmptyCorner(CostaRica):
    """A group that has never moved, and loses its corner tile, steps onto that space to go on."""

    def cut_off(self):
        for group in self.groups:
            if group.at == self.starting_space(group.number) and self.stranded(group):
                group.at = tuple(axis * self.radius // (self.radius + 1) for axis in group.at)
        super().cut_off()


@breaks("score.sets")
class ATileServesOneAnimalOfASet(CostaRica):
    """A set is taken to be six tiles, so a mixed pair supplies only one of its two species."""

    def sets(self, pile):
        tiles = Counter(tile.terrain for tile in pile)
        return min(super().sets(pile), min(tiles.values(), default=0) // 2)


@breaks("winner.tie-break", "winner.largest-herd")
class TieGoesToMostAnimalsOfOneTerrain(CostaRica):
    """The tie-break reads a type of animal as a terrain, and adds its two species together."""

    def herd_sizes(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        piles = [self.pooled(player)] if pooled else self.piles_of(player)
        terrains = [Counter(tile.terrain for tile in pile for _ in tile.animals) for pile in piles]
        return [count for counts in terrains for count in counts.values()]


@breaks("end.no-explorers")
class GameEndsWhenAColorIsOut(CostaRica):
    """The two-colour game ends once each player has used up one of their colours."""

    def finished(self):
        left = {color for group in self.groups for color in group.explorers}
        out = {color % self.players for color in self.colors() if color not in left}
        return super().finished() or len(out) == self.players


@breaks("check.prizes")
class SpareWinnersDrawFromTheBottom(Tropico):
    """One winner gets the question card, and any others take theirs from under the draw pile."""

    def remove_prizes(self, count):
        super().remove_prizes(1)
        for _ in range(min(count - 1, len(self.draw))):
            self.won.append(self.draw.pop())


@breaks("check.all-wrong")
class BuriedQuestionIsAskedOnlyTwice(Tropico):
    """A question that everybody gets wrong for the second time is put back in the box."""

    def start(self):
        self.buried = set()
        super().start()

    def bury(self):
        if self.draw[0] in self.buried:
            del self.draw[0]
        else:
            self.buried.add(self.draw[0])
            super().bury()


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


@breaks("agree.same-answer", "turn.agreement")
class PlayOffChecksEveryQuestion(Tropico):
    """During a play-off the answers are checked and paid even when they are all the same."""

    def agree(self):
        return super().agree() and not self.goal_reached()


@breaks("end.tie", "end.five-cards")
class TiedRunnersUpProlongThePlayOff(Tropico):
    """Play goes on while any two players with five cards or more are level, even in second."""

    def victors(self):
        high = [points for points in self.points if points >= 5]
        return super().victors() if len(set(high)) == len(high) else None


@breaks("question.compare")
class AsManyMeansTheSameRange(Tropico):
    """Two counts are judged to be as many when they fall in the same range of the Answer card."""

    def as_many(self, first, second):
        label = self.range_for(first)
        return super().as_many(first, second) or bool(label and self.in_range(second, label))


@breaks("question.scope")
class CheckedCardsAreForgotten(Tropico):
    """Counts cover the opening five and only those cards added since the latest check."""

    checked = Tropico.opening

    def check(self):
        super().check()
        self.checked = len(self.pile)

    def counted(self):
        cards = self.cards()
        return cards[: self.opening] + cards[self.checked :]


@breaks("question.answers")
class OnlyRevealedAnimalsCanBeNamed(Tropico):
    """A question about a card's species offers only the species that are in the Animals pile."""

    def offered(self):
        words = super().offered()
        if self.question()["kind"] != "animal_at":
            return words
        return [word for word in words if self.count(word)] or words


@breaks("check.score", "turn.check")
class OddOneOutWinsTwoCards(Tropico):
    """A player who alone is right against three or more who agree wins two cards."""

    def scorers(self, correct):
        sides = set(self.answers.values())
        alone = len(correct) == 1 and len(sides) == 2 and len(self.answers) > 3
        return super().scorers(correct * 2 if alone else correct)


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


@breaks("view.won-cards", ruling=True)
class WinnersSeeTheirOwnPrizes(Tropico):
    """Won cards are treated as a hand, so their owner is sent the animals on them."""

    def start(self):
        self.hands = [[] for _ in self.seats]
        super().start()

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(number)
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": [self.face(card) for card in self.hands[player]]}


# Programming slips


@breaks("board.adjacent", "explore.face-down")
class CellIdWrapsToTheNextRow(CostaRica):
    """A requested cell becomes 9q + r with no bounds check, so some off the board name a tile."""

    def looked_up(self, action):
        if action.type != "reveal":
            return action
        q, r = divmod(9 * action.at[0] + action.at[1] + self.radius, 9)
        return action._replace(at=(q, r - self.radius))

    def accepts(self, action):
        return super().accepts(self.looked_up(action))

    def apply(self, action):
        super().apply(self.looked_up(action))


@breaks("offers.one-at-a-time", "offers.order")
class EarlyPassIsRemembered(CostaRica):
    """A pass sent out of turn is recorded before it is refused, so that player is not asked."""

    def refuse(self, action):
        if action.type == "pass" and action.player in self.waiting[1:]:
            self.waiting = [seat for seat in self.waiting if seat != action.player]


@breaks("turn.choices", "claim.ends-round")
class RepeatedTakeIsAcknowledged(CostaRica):
    """A guard against double clicks answers ok to a repeat of the take that ended the round."""

    latest = None

    def repeated(self, action):
        return action.type == "take" and action == self.latest

    def accepts(self, action):
        return self.repeated(action) or super().accepts(action)

    def apply(self, action):
        if not self.repeated(action):
            self.latest = action
            super().apply(action)


@breaks("threats.second", "setup.start")
class ThreatSurvivesAnAbandonedGame(CostaRica):
    """The room's threat counter is cleared only when a round ends, not when a game begins."""

    def clear_round(self):
        super().clear_round()
        self.carried = 0

    def inherit(self, previous):
        if previous.started:
            self.carried = min(previous.threats(), 1)

    def threats(self):
        return super().threats() + self.carried


@breaks("explore.same-group")
class GroupZeroIsNeverLocked(CostaRica):
    """The check that a later flip names the same group is skipped when the group named is 0."""

    def filled_in(self, action):
        if action.type == "reveal" and self.group:
            return action._replace(group=action.group or self.group.number)
        return action

    def accepts(self, action):
        return super().accepts(self.filled_in(action))

    def apply(self, action):
        super().apply(self.filled_in(action))


@breaks("two-colors.forced-choice")
class ForcedTakeTrustsTheColor(CostaRica):
    """The handler for a forced take accepts any colour in the group, even the opponent's."""

    def accepts(self, action):
        if self.forced and action.type == "take":
            return action.player == self.waiting[0] and action.color in self.group.explorers
        return super().accepts(action)


@breaks("score.animals", "claim.all-tiles")
class IdenticalPairsCollapseInAHaul(CostaRica):
    """A haul is keyed by tile face, so identical pair tiles taken together are credited once."""

    def collect(self, color, tiles):
        pairs = [tile for tile in tiles if len(tile.animals) == 2]
        singles = [tile for tile in tiles if len(tile.animals) == 1]
        super().collect(color, singles + list(dict.fromkeys(pairs)))


@breaks("lead.skip", "lead.next")
class LeadSearchGivesUpEarly(CostaRica):
    """The search for a leader tries three seats, then falls back on an explorer in any group."""

    def next_leader(self):
        for seat in self.lead_order()[:3]:
            if self.can_lead(seat):
                return seat
        return self.groups[0].explorers[0] % self.players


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


@breaks("view.face-down")
class EliminatedPlayerGetsTheSpectatorFeed(CostaRica):
    """A player with no explorer left is sent the spectators' board, which has the tile fronts."""

    def view(self, player):
        if self.over or self.can_lead(player):
            return super().view(player)
        board = [(cell, self.tiles[cell]) for cell in sorted(self.face_down)]
        return super().view(player) | {"face_down": board}


@breaks("view.face-down")
class LeaderPreloadsTheNextSprites(CostaRica):
    """In mid-round the leader is told which animal pictures to preload for the next flip."""

    def view(self, player):
        if player != self.leader or not self.path or self.waiting:
            return super().view(player)
        near = self.herd(self.tiles[cell] for cell in self.next_tiles())
        return super().view(player) | {"preload": [name for name in SPECIES if name in near]}


@breaks("answer.face-down", "turn.after-answer")
class FetchingTheViewResetsTheAnswer(Tropico):
    """Asking for a view runs the reconnect handler, which drops that player's placed answer."""

    def view(self, player):
        shown = super().view(player)
        self.answers.pop(player, None)
        return shown


@breaks("view.sealed")
class VersionTagHashesTheAnswers(Tropico):
    """Each view has a cache tag computed over the room, with the sealed answers in it."""

    def view(self, player):
        room = json.dumps([self.points, sorted(self.answers.items())])
        return super().view(player) | {"etag": zlib.crc32(room.encode())}


@breaks("view.sealed")
class HostGetsTheRevealEarly(Tropico):
    """The reveal is pushed to the host's seat one answer early, when one player is still due."""

    def view(self, player):
        if player == 0 and len(self.due()) == 1:
            return super().view(player) | {"answers": sorted(self.answers.items())}
        return super().view(player)


@breaks("question.scope")
class RightAnswerIsCachedByCard(Tropico):
    """A card's right answer is memoised, and is out of date when the card comes round again."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        return self.solved.setdefault(self.draw[0], super().right_answer())


@breaks("question.ranges", "question.count")
class RangeBoundsAreComparedAsText(Tropico):
    """Counts are compared with a range's ends as strings, so that 10 lies between 1 and 2."""

    def in_range(self, count, label):
        low, _, high = label.rstrip("+").partition("-")
        return low <= str(count) and (label.endswith("+") or str(count) <= (high or low))


@breaks("check.short-pile", ruling=True)
class LastCardsGoToTheQuickest(Tropico):
    """When the last cards go in seat order, the code walks the answers in order of arrival."""

    def scorers(self, correct):
        return super().scorers([seat for seat in self.answers if seat in correct])


@breaks("agree.same-answer")
class DroppedPlayersOldAnswerCounts(Tropico):
    """Only those asked have their answers cleared, so a play-off can disagree with a bystander."""

    def start(self):
        self.table = {}
        super().start()

    def agree(self):
        self.table |= self.answers
        return len(set(self.table.values())) == 1


@breaks("end.empty-pile", ruling=True)
class EmptyPileRanksTheOldScoreboard(Tropico):
    """When the draw pile runs out, winners are read off the scores from before that question."""

    def resolve(self):
        self.before = list(self.points)
        super().resolve()

    def out_of_cards(self):
        return super().out_of_cards() and best(self.seats, self.before.__getitem__)


@breaks("answer.everyone", "turn.choices")
class RefusedAnswerLocksThePlayerOut(Tropico):
    """A player's submit lock is not released on a bad answer until somebody else answers."""

    locked = None

    def refuse(self, action):
        if action.player in self.due() and len(self.due()) > 1:
            self.locked = action.player

    def accepts(self, action):
        return action.player != self.locked and super().accepts(action)

    def apply(self, action):
        self.locked = None
        super().apply(action)
