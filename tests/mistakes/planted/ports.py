"""Mistakes of somebody who read the rules once and ported them to a fast language for a bot."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebook


@breaks("lead.next")
class BittenLeaderLeadsAgain(CostaRica):
    """A leader who ran into a second threat keeps the marker and leads the next round too."""

    def lead_order(self):
        return self.clockwise(self.leader) if self.second_threat() else super().lead_order()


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


@breaks("round.group-moves")
class GroupStopsAtLastKeptTile(CostaRica):
    """After a second threat the group moves to the last tile that was kept, if there is one."""

    def destination(self):
        safe = [cell for cell in self.path if not self.tiles[cell].threat]
        return safe[-1] if safe and self.second_threat() else super().destination()


@breaks("offers.members")
class LoneExplorerMustPressOnAfterThreat(CostaRica):
    """An explorer alone in a group cannot stop on a threat tile while there is a tile to flip."""

    def offers(self):
        alone = len(self.group.explorers) == 1
        if alone and self.tiles[self.path[-1]].threat and not self.dead_end():
            return []
        return super().offers()


@breaks("two-colors.forced-choice")
class NoColorChoiceForNothing(CostaRica):
    """When two threats leave no tile to keep, the leader's first colour goes without a choice."""

    def force(self, player):
        if self.second_threat() and len(self.path) == 2:
            self.take(self.own(player, self.group)[0])
        else:
            super().force(player)


@breaks("agree.same-answer", "turn.agreement")
class OneDissenterIsOverruled(Tropico):
    """With five players or more, all but one giving the same answer counts as an agreement."""

    def agree(self):
        given = list(self.answers.values())
        nearly = len(given) >= 5 and max(map(given.count, given)) == len(given) - 1
        return nearly or super().agree()


@breaks("check.all-wrong")
class MissedQuestionLeavesTheGame(Tropico):
    """A question that everybody got wrong is thrown away and not put under the draw pile."""

    def bury(self):
        del self.draw[0]


@breaks("end.tie")
class PlayOffNeedsLeadOfTwo(Tropico):
    """Once two players have five cards, it takes a lead of two cards to win."""

    def victors(self):
        second, first = sorted(self.points)[-2:]
        return None if second >= 5 and first - second < 2 else super().victors()


@breaks("question.count")
class ColorCountsKindsOfAnimal(Tropico):
    """Asked how many animals have a colour, the engine counts the different species that do."""

    def count(self, word):
        if self.question()["kind"] == "count" and word in self.setup["colors"]:
            return len({card["animal"] for card in self.counted() if card["color"] == word})
        return super().count(word)


@breaks("end.empty-pile", ruling=True)
class LastCardIsNeverAsked(Tropico):
    """The game runs out of cards while one is still in the draw pile."""

    def outcome(self):
        return self.victors() or (None if len(self.draw) > 1 else self.out_of_cards())


# Programming slips


@breaks("board.adjacent")
class BitboardRowsWrap(CostaRica):
    """The board is a bitboard nine wide with no edge mask, so a step off one row joins the next."""

    def neighbours(self, cell):
        if max(abs(cell[0]), abs(cell[1]), abs(cell[0] + cell[1])) > self.radius:
            return super().neighbours(cell)
        bits = [(r + 4) * 9 + q + 4 for q, r in super().neighbours(cell)]
        return list(dict.fromkeys((bit % 9 - 4, bit // 9 - 4) for bit in bits))


@breaks("score.total", "two-colors.score")
class ScoreIsOneByte(CostaRica):
    """A player's score is kept in an unsigned byte, and wraps round at 256."""

    def score(self, player):
        return super().score(player) % 256


@breaks("claim.all-tiles")
class HaulBufferHoldsTwelve(CostaRica):
    """The haul is copied to an array of twelve, and any further tiles are dropped."""

    def collect(self, color, tiles):
        super().collect(color, tiles[:12])


@breaks("cut-off.any-group")
class SwapRemoveSkipsAGroup(CostaRica):
    """A cut-off group is swapped with the last one, which then escapes the test that round."""

    def cut_off(self):
        index = 0
        while index < len(self.groups):
            if self.stranded(self.groups[index]):
                self.groups[index] = self.groups[-1]
                self.groups.pop()
            index += 1


@breaks("score.cap")
class ScoreTableBuiltOnce(CostaRica):
    """The score table is a static built for the first game, so later games keep its cap."""

    def inherit(self, previous):
        self.rulings["score_cap"] = previous.rulings["score_cap"]


@breaks("explore.same-group", "explore.leader")
class RefusedRevealStillPicksGroup(CostaRica):
    """The group is stored before the cell is checked, so a refused reveal ties the leader to it."""

    def refuse(self, action):
        if action.type == "reveal" and action.player == self.leader and self.group is None:
            group = self.numbered(action.group)
            if group and self.own(self.leader, group):
                self.group = group


@breaks("offers.order")
class OfferRingIsFourSeats(CostaRica):
    """Offers step round with a two-bit mask, which puts five players in the wrong order."""

    def offer_order(self):
        ring = [self.leader] + [(self.leader + step) & 3 for step in range(1, 5)] + [4]
        return [seat for seat in dict.fromkeys(ring) if seat < self.players]


@breaks("winner.shared")
class AtMostTwoWinners(CostaRica):
    """The winners go in an array of two, so of three or more who share a win some are left out."""

    def winners(self):
        return super().winners()[-2:]


@breaks("view.face-down")
class ViewCountsHiddenThreats(CostaRica):
    """The view carries the bot's count of the threats that still lie face down on the board."""

    def view(self, player):
        hidden = sum(self.tiles[cell].threat for cell in self.face_down)
        return super().view(player) | {"threats_left": hidden}


@breaks("check.score")
class EighthSeatLostToSignBit(Tropico):
    """Those who are right are bits of a signed byte, and the eighth seat's bit is masked off."""

    def scorers(self, correct):
        return super().scorers([seat for seat in correct if seat < 7])


@breaks("question.count")
class CountersAreThreeBits(Tropico):
    """Each species and colour has a packed counter of three bits, which wraps round at eight."""

    def count(self, word):
        return super().count(word) % 8


@breaks("question.ranges")
class OpenRangeEndsAtNine(Tropico):
    """A range with no upper end is given 9 as its limit, so a count of ten fits nowhere."""

    def bounds(self, label):
        low, high = super().bounds(label)
        return low, max(low, 9) if label.endswith("+") else high


@breaks("question.count", "question.subjects")
class ElseIfInComparison(Tropico):
    """A card that matches both sides of a comparison is counted for the first side only."""

    def right_answer(self):
        question = self.question()
        if question["kind"] != "as_many":
            return super().right_answer()
        faces = [self.face(number) for number in self.pile]
        second = sum(question["as"] in face and question["of"] not in face for face in faces)
        return "yes" if self.as_many(self.count(question["of"]), second) else "no"


@breaks("question.answers")
class AnswerIsOnlyACorner(Tropico):
    """Any word on the Answer card is accepted, and stands for the offered answer at its index."""

    def corner(self, action):
        lists = [self.setup[name] for name in ("ranges", "colors", "animals")] + [["yes", "no"]]
        offered = self.offered()
        for words in lists:
            if action.answer not in offered and action.answer in words[: len(offered)]:
                return action._replace(answer=offered[words.index(action.answer)])
        return action

    def accepts(self, action):
        return not self.over and super().accepts(self.corner(action))

    def apply(self, action):
        super().apply(self.corner(action))


@breaks("end.five-cards", "end.tie")
class TieFlagNeverReset(Tropico):
    """The scan for the leader keeps its tie flag when a higher score turns up, and plays on."""

    def victors(self):
        top, tied = 4, False
        for points in self.points:
            tied = tied or points == top >= 5
            top = max(top, points)
        return None if tied else super().victors()


@breaks("turn.start")
class AnswersSurviveNewGame(Tropico):
    """A new game does not clear the answers that were waiting when the last one was abandoned."""

    def inherit(self, previous):
        left = getattr(previous, "answers", {})
        self.answers = {seat: word for seat, word in left.items() if seat < self.players - 1}


@breaks("end.final")
class AnswersTakenAfterTheEnd(Tropico):
    """The move list is empty once the game is won, but an answer is still accepted."""

    def accepts(self, action):
        if self.over and self.draw:
            offered = [Action(action.player, "answer", answer=word) for word in self.offered()]
            return action in offered
        return super().accepts(action)

    def apply(self, action):
        if not self.over:
            super().apply(action)


@breaks("end.empty-pile", ruling=True)
class ZeroScoresNeverLead(Tropico):
    """The search for most cards skips scores of 0, so nobody wins if nobody has won a card."""

    def out_of_cards(self):
        return [seat for seat in super().out_of_cards() if self.points[seat] > 0]


@breaks("view.sealed")
class ViewShowsRunningAgreement(Tropico):
    """The view includes the engine's flag for whether the answers so far are all the same."""

    def view(self, player):
        return super().view(player) | {"unanimous": len(set(self.answers.values())) <= 1}
