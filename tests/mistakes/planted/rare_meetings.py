"""Mistakes that stay hidden until a rare event comes up, or until two circumstances meet."""

from collections import Counter
from ctypes import c_int8
from itertools import takewhile

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Costa Rica


@breaks("winner.points", "winner.tie-break")
class HerdSpillsIntoRank(CostaRica):
    """Ranks by one number with three bits for the herd, so a huge herd makes up a lost point."""

    def winners(self):
        return best(self.seats, lambda seat: (self.score(seat) << 3) + self.tie_break(seat))


@breaks("winner.tie-break")
class HerdToBeatNeverRaised(CostaRica):
    """Holds each tied player against the first one's herd, so a third can oust a better second."""

    def winners(self):
        first, *others = best(self.seats, self.score)
        winners, to_beat = [first], self.tie_break(first)
        for seat in others:
            if self.tie_break(seat) > to_beat:
                winners = [seat]
            elif self.tie_break(seat) == self.tie_break(winners[0]):
                winners.append(seat)
        return winners


@breaks("winner.shared")
class SharedWinStopsAtGap(CostaRica):
    """Collects joint winners from a list sorted by score only, and stops at a smaller herd."""

    def winners(self):
        tied = best(self.seats, self.score)
        champion = max(tied, key=self.tie_break)
        herd = self.tie_break(champion)
        rest = tied[tied.index(champion) :]
        return list(takewhile(lambda seat: self.tie_break(seat) == herd, rest))


@breaks("winner.largest-herd", "winner.tie-break", ruling=True)
class HerdRecordMissesSecondAnimal(CostaRica):
    """Updates a pile's largest herd from each tile's first animal, missing half a mixed pair."""

    def record(self, pile):
        herd, record = Counter(), 0
        for tile in pile:
            herd.update(tile.animals)
            record = max(record, herd[tile.animals[0]])
        return record

    def tie_break(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        return max(map(self.record, [self.pooled(player)] if pooled else self.piles_of(player)))


@breaks("two-colors.score")
class EqualPilesScoreOnce(CostaRica):
    """Keys a player's piles by their points, so two colours that score alike count as one."""

    def score(self, player):
        return sum({self.pile_points(pile): pile for pile in self.piles_of(player)})


@breaks("score.animals", "score.species", "score.cap")
class HerdsPackedInNibbles(CostaRica):
    """Packs a pile into four bits a species, so a sixteenth animal carries into the next one."""

    def herd(self, pile):
        packed = sum(1 << 4 * SPECIES.index(animal) for tile in pile for animal in tile.animals)
        return +Counter({name: packed >> 4 * slot & 0xF for slot, name in enumerate(SPECIES)})


@breaks("cut-off.any-group", "cut-off.no-tile")
class DiscardsStrandNoBystander(CostaRica):
    """Retests only the mover and groups beside kept tiles, missing one that a threat cut off."""

    def cut_off(self):
        kept = [c for c in self.path if not (self.second_threat() and self.tiles[c].threat)]
        touched = {near for cell in kept for near in self.neighbours(cell)} | {self.group.at}
        self.groups = [g for g in self.groups if g.at not in touched or not self.stranded(g)]


@breaks("cut-off.no-tile", "board.adjacent")
class CutOffMaskWrapsRound(CostaRica):
    """Tests for a cut-off on a bitboard with no guard column, so the far rim can save a group."""

    def bit(self, cell):
        return (cell[1] + self.radius) * (2 * self.radius + 1) + cell[0] + self.radius

    def stranded(self, group):
        if group.at not in self.tiles:
            return super().stranded(group)
        around = {self.bit(cell) for cell in self.neighbours(group.at)}
        return around.isdisjoint(map(self.bit, self.face_down))


@breaks("explore.face-down", "board.adjacent", "board.hexagon")
class NegativeIndexFindsFarCorner(CostaRica):
    """Checks a flip in a grid where index -1 wraps, so two starting spaces pass for far corners."""

    def stored(self, cell):
        return tuple(self.radius if part + self.radius == -1 else part for part in cell)

    def accepts(self, action):
        if action.type != "reveal" or self.over or self.waiting:
            return super().accepts(action)
        group = self.numbered(action.group)
        return (
            action.player == self.leader
            and group in ([self.group] if self.group else self.groups_to_lead())
            and action.at in self.neighbours(self.path[-1] if self.path else group.at)
            and self.stored(action.at) in self.face_down
        )

    def flip(self, cell):
        super().flip(self.stored(cell))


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


@breaks("threats.single", "claim.all-tiles")
class ColorPromptDropsLoneThreat(CostaRica):
    """Ends each forced choice of colour as a second threat, so a dead end loses its lone threat."""

    def claimed(self):
        return self.after_threats() if self.forced else super().claimed()


@breaks("two-colors.forced-choice")
class ColorPromptCountsLeadersExplorers(CostaRica):
    """Asks for a colour only if the leader has two, even when the other player has to take."""

    def force(self, player):
        if len(self.own(self.leader, self.group)) > 1:
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("two-colors.forced-choice")
class PassSlipsThroughAtDeadEnd(CostaRica):
    """Guards a pass by the threat count, so it accepts one in a dead end's choice of colour."""

    def accepts(self, action):
        if action.type == "pass" and self.waiting:
            return action.player == self.waiting[0] and not self.second_threat()
        return super().accepts(action)


@breaks("two-colors.forced-choice")
class WrongColorLiftsForcedTake(CostaRica):
    """Clears the forced flag before it checks the colour, so a refused take lets the taker pass."""

    def refuse(self, action):
        if action.type == "take" and self.waiting[:1] == [action.player]:
            self.forced = False


@breaks("dead-end.taker", "dead-end.discard", ruling=True)
class EmptyBoardSkipsDeadEndReading(CostaRica):
    """Hands the leader the haul when all pass on the board's last tile, whatever the reading."""

    def on_dead_end(self, passed_last):
        if self.face_down:
            super().on_dead_end(passed_last)
        else:
            self.force(self.leader)


@breaks("cut-off.any-group", "cut-off.no-tile")
class AbandonedRoundSkipsCutOff(CostaRica):
    """Looks for cut-offs after a move only, so a discarded dead end leaves other groups in play."""

    def cut_off(self):
        if self.group.at == self.path[-1]:
            super().cut_off()


@breaks("lead.skip", "round.order")
class CutOffLeaderReplacedUnchecked(CostaRica):
    """Picks the leader before cut-offs, and replaces a stranded one by the next seat unchecked."""

    def cut_off(self):
        self.heir = super().next_leader()
        super().cut_off()

    def next_leader(self):
        return self.heir if self.can_lead(self.heir) else (self.heir + 1) % self.players


@breaks("view.public")
class SecondThreatUnseenDuringPrompt(CostaRica):
    """Publishes a tile with its offer, so a second threat is unseen while a colour is chosen."""

    def view(self, player):
        view = super().view(player)
        if self.second_threat():
            view["revealed"] = view["revealed"][:-1]
        return view


@breaks("view.face-down")
class IsolatedTileSentAsOutOfPlay(CostaRica):
    """Lists a tile that nobody can reach any more as out of play, in the form used for discards."""

    def view(self, player):
        spots = [group.at for group in self.groups] + self.path[-1:]
        reached = {cell for spot in spots for cell in self.beside(spot)}
        lone = [cell for cell in sorted(self.face_down - reached) if not self.beside(cell)]
        return super().view(player) | {"out_of_play": [self.tiles[cell] for cell in lone]}


@breaks("view.public")
class AbandonedTilesLeaveTheView(CostaRica):
    """Fills the discards on show in the threat handler, so tiles lost at a dead end vanish."""

    def start(self):
        super().start()
        self.on_show = []

    def take(self, color):
        if self.second_threat():
            self.on_show += self.after_threats()[1]
        super().take(color)

    def view(self, player):
        return super().view(player) | {"discarded": self.on_show}


# Tropico


@breaks("question.count", "question.scope")
class TalliesPackedInNibbles(Tropico):
    """Keeps four bits for each word's tally, so a sixteenth card carries into the next word."""

    def count(self, word):
        slot = (self.setup["animals"] + self.setup["colors"]).index
        shown = [name for number in self.pile for name in self.face(number)]
        return sum(1 << 4 * slot(name) for name in shown) >> 4 * slot(word) & 0xF


@breaks("question.scope", "question.count")
class TallySkipsReturnedCard(Tropico):
    """Tallies only cards numbered above the last one tallied, missing one that was once buried."""

    def counted(self):
        cards, mark = [], -1
        for number in self.pile:
            if number > mark:
                cards.append(self.deck[number])
                mark = number
        return cards


@breaks("question.position-from", "question.color-at", "question.animal-at", ruling=True)
class PositionsFollowDeckOrder(Tropico):
    """Finds a position by walking the deck for piled cards, which misplaces a once buried one."""

    def cards(self):
        return [card for number, card in enumerate(self.deck) if number in self.pile]


@breaks("question.compare")
class AbsentSubjectIsNeverAtLeast(Tropico):
    """Under at_least, answers no at once if the first subject is absent, even if both are."""

    def as_many(self, first, second):
        if self.rulings["as_many"] == "at_least":
            return bool(first) and first >= second
        return first == second


@breaks("question.ranges")
class RangesTakenAsAscending(Tropico):
    """Stops at the first range that starts above the count, which fails on an unsorted list."""

    def range_for(self, count):
        reached = takewhile(lambda label: self.bounds(label)[0] <= count, self.setup["ranges"])
        return next((label for label in reached if self.in_range(count, label)), None)


@breaks("check.prizes")
class PrizesStopAtBuriedCards(Tropico):
    """Keeps buried cards in a second list, and takes a question's prizes from one list only."""

    def start(self):
        super().start()
        self.under = set()

    def bury(self):
        self.under.add(self.draw[0])
        super().bury()

    def resolve(self):
        if self.draw[0] in self.under:
            self.under = set()
        super().resolve()

    def remove_prizes(self, count):
        super().remove_prizes(min(count, len(self.draw) - len(self.under)))


@breaks("check.short-pile", "check.score", ruling=True)
class CardsLeftForgetsBurials(Tropico):
    """Under seat_order, rations prizes by a tally of cards left that a burial also lowers."""

    def start(self):
        super().start()
        self.left = len(self.draw)

    def resolve(self):
        top, size = self.draw[0], len(self.draw)
        super().resolve()
        self.left -= 1 if top in self.draw else size - len(self.draw)
        self.left = self.left if self.left > 0 else len(self.draw)

    def scorers(self, correct):
        return correct if self.rulings["short_pile"] == "credit_all" else correct[: self.left]


@breaks("end.five-cards", "end.tie")
class EighthSeatIsTheSignBit(Tropico):
    """Holds the leaders in a signed byte, so the single-bit test never finds seat 7 alone."""

    def victors(self):
        mask = c_int8(sum(1 << seat for seat in self.ahead())).value
        return self.ahead() if self.goal_reached() and mask & (mask - 1) == 0 else None


@breaks("end.tie", "end.five-cards")
class StandingsSortedAsText(Tropico):
    """Ranks the scores as text, so in a long play-off ten cards come below nine."""

    def ahead(self):
        return best(self.seats, lambda seat: str(self.points[seat]))


@breaks("end.empty-pile", ruling=True)
class EmptyPileSharedByTwoAtMost(Tropico):
    """Settles an empty pile from the leader and the runner-up, so a third who ties is left out."""

    def out_of_cards(self):
        podium = sorted(self.seats, key=self.points.__getitem__, reverse=True)[:2]
        return [seat for seat in super().out_of_cards() if seat in podium]


@breaks("end.tie-players", ruling=True)
class BurialReopensPlayOff(Tropico):
    """Skips the end-of-game step after a burial, so a tied_only play-off asks everybody again."""

    def resolve(self):
        if self.agree() or self.correct():
            super().resolve()
        else:
            self.bury()
            self.answers, self.asked = {}, list(self.seats)


@breaks("end.tie-players", "answer.everyone", ruling=True)
class DropoutStillAccepted(Tropico):
    """Checks a play-off answer for five cards, so it accepts one from a player who fell behind."""

    def accepts(self, action):
        if not self.over and self.points[action.player] >= 5:
            return action.player not in self.answers and action.answer in self.offered()
        return super().accepts(action)


@breaks("end.tie-players", "agree.same-answer", ruling=True)
class RefusedOnlookerSpoilsAgreement(Tropico):
    """Notes a word before checking who gave it, so an onlooker's refused answer forces a check."""

    def ask(self):
        super().ask()
        self.words = set()

    def refuse(self, action):
        if not self.over and action.player not in self.asked and action.answer in self.offered():
            self.words.add(action.answer)

    def agree(self):
        return len(self.words | set(self.answers.values())) == 1


@breaks("end.final")
class NoWinnerLeavesAnswersOpen(Tropico):
    """Guards answers by whether there are winners, so a game that nobody won still takes them."""

    def ask(self):
        super().ask()
        if self.draw:
            self.words = self.offered()

    def accepts(self, action):
        return not self.result and action.player in self.due() and action.answer in self.words

    def all_in(self):
        return bool(self.draw) and super().all_in()


@breaks("check.all-wrong")
class RepeatedPositionEndsGame(Tropico):
    """Treats the draw pile as spent once a run of burials has brought it back to the same order."""

    def start(self):
        super().start()
        self.seen = set()

    def bury(self):
        self.seen.add(tuple(self.draw))
        super().bury()

    def outcome(self):
        return self.out_of_cards() if tuple(self.draw) in self.seen else super().outcome()


@breaks("view.draw-pile")
class ReturnedQuestionShowsItsAnimal(Tropico):
    """Marks every resolved card as public, so a buried one shows its animal when it comes round."""

    def start(self):
        super().start()
        self.public = set()

    def resolve(self):
        self.public.add(self.draw[0])
        super().resolve()

    def view(self, player):
        view = super().view(player)
        if view["question"] and self.draw[0] in self.public:
            view["question"] = self.deck[self.draw[0]]
        return view


@breaks("view.on-show", ruling=True)
class TopAnimalIsHighestNumber(Tropico):
    """Shows the pile's highest card number as its top, which is wrong after a buried card joins."""

    def view(self, player):
        return super().view(player) | {"top": [self.face(max(self.pile))]}


@breaks("view.sealed")
class PlayOffRowsIndexedBySeat(Tropico):
    """Reads a player's own answer by seat from a list of those asked, which a play-off shifts."""

    def view(self, player):
        rows = [self.answers.get(seat) for seat in self.asked]
        return super().view(player) | {"own_answer": rows[player] if player < len(rows) else None}
