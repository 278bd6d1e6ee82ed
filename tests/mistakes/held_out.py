"""Model-written mistakes of a chat bot drafted in one evening in Go or C#, from the rulebooks."""

import math

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks, mistakes_in
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebooks


@breaks("lead.next")
class MarkerPassesFromTheTaker(CostaRica):
    """The next leader sits clockwise from whoever took the tiles, not from the old leader."""

    def lead_order(self):
        return self.clockwise((self.leader if self.taker is None else self.taker) + 1)


@breaks("round.group-lasts", "round.explorer-leaves")
class SecondThreatSendsEverybodyHome(CostaRica):
    """A second threat ends the expedition for good, so all its explorers leave the board."""

    def leave(self, color):
        super().leave(color)
        if self.second_threat():
            self.group.explorers = []


@breaks("explore.first-tile")
class RoundsNeverStartSeaward(CostaRica):
    """A group must move inland or sideways with a round's first tile, whenever it can."""

    def ring(self, cell):
        return max(abs(cell[0]), abs(cell[1]), abs(sum(cell)))

    def first_tiles(self, group):
        cells = super().first_tiles(group)
        return [cell for cell in cells if self.ring(cell) <= self.ring(group.at)] or cells


@breaks("threats.leader-keeps", "round.explorer-leaves")
class EmptyHaulCostsNoExplorer(CostaRica):
    """A leader left with no tile after a second threat keeps their explorer in the group."""

    def leave(self, color):
        if not (self.second_threat() and len(self.path) == 2):
            super().leave(color)


@breaks("threats.single")
class ClaimedThreatTilesScoreNothing(CostaRica):
    """A threat tile in a pile is taken to have no effect at all, so its animals do not score."""

    def pile_points(self, pile):
        return super().pile_points([tile for tile in pile if not tile.threat])


@breaks("winner.tie-break", "winner.largest-herd")
class TieGoesToMostSpeciesMajorities(CostaRica):
    """A tie goes to the player who leads the other tied players in the most species."""

    def winners(self):
        tied = best(self.seats, self.score)
        herds = {seat: self.herd(self.pooled(seat)) for seat in tied}

        def majorities(seat):
            return sum(
                all(count > herds[rival][species] for rival in tied if rival != seat)
                for species, count in herds[seat].items()
            )

        return best(tied, majorities)


@breaks("two-colors.score")
class BonusCountedAfterCombiningColors(CostaRica):
    """Species are scored colour by colour, but sets are counted over both piles together."""

    def score(self, player):
        species = sum(map(self.species_points, self.piles_of(player)))
        return species + 20 * self.sets(self.pooled(player))


@breaks("score.sets")
class BonusNeedsOnlyOneSet(CostaRica):
    """The 20 points for having every species are paid once, however many sets a pile holds."""

    def sets(self, pile):
        return min(super().sets(pile), 1)


@breaks("round.group-moves")
class GroupWaitsWhenARivalTakes(CostaRica):
    """The group moves forward only if the leader took the tiles, and otherwise stays put."""

    def destination(self):
        return self.path[-1] if self.taker == self.leader else self.group.at


@breaks("explore.next-tile")
class StuckPathBranchesFurtherBack(CostaRica):
    """A path that is stuck goes on from the latest of its tiles with a face-down neighbour."""

    def next_tiles(self):
        return next(filter(None, map(self.beside, reversed(self.path))), [])


@breaks("explore.must-flip", "offers.members")
class LoneExplorerStopsAtAnyTime(CostaRica):
    """A leader alone in a group may still take the tiles after passing on them."""

    def flips(self):
        alone = self.path and self.offers() == [self.leader]
        return super().flips() + (self.takes(self.leader) if alone else [])


@breaks("check.score")
class QuickestRightAnswerWins(Tropico):
    """Only the first player to have sent the right answer wins a card."""

    def scorers(self, correct):
        return [next(seat for seat in self.answers if seat in correct)]


@breaks("check.prizes")
class PrizesComeFromBeneathTheQuestion(Tropico):
    """The answered question is thrown away, and the prizes are the cards that follow it."""

    def remove_prizes(self, count):
        del self.draw[0]
        super().remove_prizes(count)


@breaks("agree.same-answer", "check.all-wrong")
class AllWrongCountsAsAgreeing(Tropico):
    """Answers that differ count as an agreement when they are all wrong, so the pile grows."""

    def agree(self):
        return super().agree() or not self.correct()


@breaks("question.scope")
class WonCardsCountAsRevealed(Tropico):
    """Counts and comparisons take in the cards that players have won as well as the pile."""

    def counted(self):
        return self.cards() + [self.deck[number] for number in self.won]


@breaks("end.order", "end.tie")
class FifthCardStopsThePayout(Tropico):
    """Cards are handed out in seat order, and the first fifth card wins before the rest go out."""

    def pay(self, scorers):
        fifth = next((n for n, seat in enumerate(scorers) if self.points[seat] == 4), len(scorers))
        super().pay(scorers[: fifth + 1])


@breaks("end.tie", "end.five-cards")
class PlayOnWhileAnotherHasFive(Tropico):
    """Two players with five cards or more are deemed tied until one is two cards ahead."""

    def victors(self):
        second, first = sorted(self.points)[-2:]
        return None if second >= 5 and first - second < 2 else super().victors()


@breaks("question.compare")
class NoneIsNotAsManyAsNone(Tropico):
    """When neither of the two things compared is in the pile, the right answer is no."""

    def as_many(self, first, second):
        return first > 0 and super().as_many(first, second)


@breaks("agree.same-answer", "turn.agreement")
class WrongAgreementIsBuried(Tropico):
    """When everybody gives the same wrong answer, the question goes under the draw pile."""

    def on_agreement(self):
        if self.correct():
            self.grow()
        else:
            self.bury()


@breaks("question.count")
class LookalikeCardsCountOnce(Tropico):
    """Cards that show the same species in the same colour are counted as a single animal."""

    def counted(self):
        return list({self.face(number): self.deck[number] for number in self.pile}.values())


@breaks("view.draw-pile")
class QuestionComesWithItsAnimal(Tropico):
    """The animal is taken to be printed beside the question, so players are sent both."""

    def view(self, player):
        asking = self.draw and not self.over
        return super().view(player) | {"card": self.face(self.draw[0]) if asking else None}


# Programming slips


@breaks("offers.order")
class NegativeRemainderInOfferOrder(CostaRica):
    """Rivals are sorted by a remainder that can be negative, so lower seats are asked first."""

    def offer_order(self):
        rivals = [seat for seat in self.seats if seat != self.leader]
        rivals.sort(key=lambda seat: math.fmod(seat - self.leader, self.players))
        return [self.leader, *rivals]


@breaks("cut-off.any-group", "cut-off.no-tile")
class RemoveAtSkipsTheNextGroup(CostaRica):
    """Cut-off groups are removed in a forward loop, which skips the group after each removal."""

    def cut_off(self):
        index = 0
        while index < len(self.groups):
            if self.stranded(self.groups[index]):
                del self.groups[index]
            index += 1


@breaks("explore.same-group")
class GroupZeroMeansUnchosen(CostaRica):
    """Zero also stands for no group yet, so a round begun with group 0 can change its group."""

    def accepts(self, action):
        unchosen = self.group and self.group.number == 0
        if action.type == "reveal" and unchosen:
            own = [group.number for group in self.groups_to_lead()]
            return action.group in own and super().accepts(action._replace(group=0))
        return super().accepts(action)


@breaks("claim.own-explorer")
class ColorZeroMeansUnnamed(CostaRica):
    """A take that names colour 0 is read as naming none, and uses the player's first colour."""

    def filled_in(self, action):
        if action.type == "take" and action.color == 0 and self.group:
            colors = self.own(action.player, self.group)
            return action._replace(color=colors[0]) if colors else action
        return action

    def accepts(self, action):
        return super().accepts(self.filled_in(action))

    def apply(self, action):
        super().apply(self.filled_in(action))


@breaks("score.sets")
class SetsRangeOverSpeciesHeld(CostaRica):
    """The scarcest species is sought only among the keys of the map, so a missing one is missed."""

    def sets(self, pile):
        return min(self.herd(pile).values(), default=0)


@breaks("claim.all-tiles")
class FirstHaulSharesTheRoundSlice(CostaRica):
    """A pile's first haul is the round's own slice, so later flips overwrite it until it grows."""

    def start(self):
        super().start()
        self.sharing = set()

    def collect(self, color, tiles):
        if not self.piles[color] and not self.second_threat():
            self.sharing.add(color)
        elif tiles:
            self.sharing.discard(color)
        super().collect(color, tiles)

    def flip(self, cell):
        for color in self.sharing:
            if len(self.path) < len(self.piles[color]):
                self.piles[color][len(self.path)] = self.tiles[cell]
        super().flip(cell)


@breaks("explore.same-group", "explore.leader")
class RefusedFlipLocksTheGroup(CostaRica):
    """The group is stored before the tile is checked, so a refused flip commits the leader."""

    def refuse(self, action):
        if action.type == "reveal" and action.player == self.leader and not self.group:
            group = self.numbered(action.group)
            if group in self.groups_to_lead():
                self.group = group


@breaks("winner.tie-break")
class BestHerdSurvivesANewTopScore(CostaRica):
    """The winner loop keeps the best herd of a beaten player, which can then decide a later tie."""

    def winners(self):
        top, herd, winners = -1, 0, []
        for seat in self.seats:
            score, size = self.score(seat), self.tie_break(seat)
            if score > top or (score == top and size > herd):
                top, herd, winners = score, max(herd, size), [seat]
            elif score == top and size == herd:
                winners.append(seat)
        return winners


@breaks("end.no-explorers", "lead.next")
class LeaderSearchStopsOneShort(CostaRica):
    """The search for a leader never gets back to the old one, so the last player's game is cut."""

    def finished(self):
        return super().finished() or not any(map(self.can_lead, self.lead_order()[:-1]))


@breaks("view.face-down")
class FlipButtonsCarryTheTile(CostaRica):
    """The buttons sent to the leader hold the whole tile that each of them would flip."""

    def view(self, player):
        flips = [move for move in self.moves() if move.type == "reveal" and move.player == player]
        buttons = [(move.group, move.at, self.tiles[move.at]) for move in flips]
        return super().view(player) | {"buttons": buttons}


@breaks("question.ranges")
class OpenRangeParsesAsOneNumber(Tropico):
    """A range with no dash gets the same number at both ends, so 5+ holds five and no more."""

    def bounds(self, label):
        return super().bounds(label.rstrip("+"))


@breaks("question.answers")
class AnswerFoundInsideThePrompt(Tropico):
    """An answer is accepted if it occurs anywhere in the joined text of the choices."""

    def accepts(self, action):
        if self.over or action.player not in self.due():
            return False
        return action.answer in ", ".join(self.offered())


@breaks("agree.same-answer", "check.correct")
class AgreementFlagOverwritten(Tropico):
    """The loop overwrites its flag, so agreement is decided by the first and last seats alone."""

    def agree(self):
        first, *others = (self.answers[seat] for seat in sorted(self.answers))
        same = True
        for answer in others:
            same = answer == first
        return same


@breaks("check.all-wrong")
class BurySwapsTopAndBottom(Tropico):
    """A question is buried by a swap with the bottom card, which is then asked next."""

    def bury(self):
        self.draw[0], self.draw[-1] = self.draw[-1], self.draw[0]


@breaks("check.prizes")
class PrizesRemovedByLoopIndex(Tropico):
    """Prizes are removed at the loop's index as the list shifts, so every other card is taken."""

    def remove_prizes(self, count):
        for index in range(count):
            if self.draw:
                self.won.append(self.draw.pop(min(index, len(self.draw) - 1)))


@breaks("end.five-cards", "end.tie")
class TiedFlagNeverCleared(Tropico):
    """A tie at five or more among earlier seats hides a later seat that is ahead of them all."""

    def victors(self):
        top, winner, tied = 4, None, False
        for seat, points in enumerate(self.points):
            if points > top:
                top, winner = points, seat
            elif points == top and winner is not None:
                tied = True
        return None if tied or winner is None else [winner]


@breaks("question.scope", "question.count")
class TallyAddsTheCardAfterThePop(Tropico):
    """After an agreement the running tally adds the new top of the draw pile, not the old one."""

    def start(self):
        super().start()
        self.tallied = list(self.pile)

    def grow(self):
        super().grow()
        self.tallied += self.draw[:1]

    def counted(self):
        return [self.deck[number] for number in self.tallied]


@breaks("end.empty-pile", ruling=True)
class EmptyPileTieKeepsTheFirstSeat(Tropico):
    """When the draw pile runs out, only the lowest seat among those with most cards wins."""

    def out_of_cards(self):
        return super().out_of_cards()[:1]


@breaks("setup.players")
class FullTableIsTurnedAway(Tropico):
    """The test for too many players is off by one, so a game for eight is refused."""

    player_counts = range(2, 8)


@breaks("turn.start")
class ChannelKeepsItsScores(Tropico):
    """A new game for as many players reuses the scores of a game that was left unfinished."""

    def inherit(self, previous):
        if previous.started and not previous.over and previous.players == self.players:
            self.points = list(previous.points)


@breaks("view.sealed")
class AnswerLookupDefaultsToSeatZero(Tropico):
    """Looking up a player who has not answered yields index 0, so they see seat 0's answer."""

    def view(self, player):
        seat = player if player in self.answers else 0
        return super().view(player) | {"own_answer": self.answers.get(seat)}


MISTAKES = mistakes_in(globals())
