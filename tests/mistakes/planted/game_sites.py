"""Mistakes of a volunteer who adapts both games for a PHP site from another game's code."""

from collections import Counter

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import Action, best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebooks, mostly coloured by the game that the code came from.


@breaks("threats.second", "turn.after-flip")
class ThreatsMustMatch(CostaRica):
    """Two threats end the round only if they lie on the same terrain, like matching hazards."""

    def second_threat(self):
        hazards = Counter(tile.terrain for tile in self.found() if tile.threat)
        return max(hazards.values(), default=0) >= 2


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


@breaks("explore.first-tile")
class GroupsGuardTheirTiles(CostaRica):
    """A round may not start on a tile that touches another group, if any other tile will do."""

    def first_tiles(self, group):
        tiles = super().first_tiles(group)
        others = [other for other in self.groups if other is not group]
        guarded = {cell for other in others for cell in self.beside(other.at)}
        return [cell for cell in tiles if cell not in guarded] or tiles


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


@breaks("winner.shared")
class LaterStarterWinsDeadHeat(CostaRica):
    """A tie that survives the tie-break goes to whoever came last in the opening turn order."""

    def winners(self):
        return best(super().winners(), self.clockwise(self.setup.get("first", 0)).index)


@breaks("score.sets")
class SetNeedsSixTiles(CostaRica):
    """A tile gives only its first animal to a set, as if sets were made of six cards."""

    def sets(self, pile):
        cards = Counter(tile.animals[0] for tile in pile)
        return min(cards[species] for species in SPECIES)


@breaks("two-colors.choice", "two-colors.score")
class LastHaulGoesToMainColor(CostaRica):
    """With two colours, a player's last explorer in a group always banks on their first pile."""

    def collect(self, color, tiles):
        player = color % self.players
        last = len(self.own(player, self.group)) == 1
        super().collect(player if last else color, tiles)


@breaks("offers.order")
class SnakeOffers(CostaRica):
    """The leader is asked first, but on every second flip the others are asked anticlockwise."""

    def offer_order(self):
        order = super().offer_order()
        return order if len(self.path) % 2 else order[:1] + order[:0:-1]


@breaks("threats.leader-keeps", "round.explorer-leaves")
class LoneExplorerSurvivesEmptyBust(CostaRica):
    """A lone explorer who meets two threats and has no tile to keep stays on the board."""

    def leave(self, color):
        empty_handed = self.second_threat() and len(self.path) == 2
        if not (empty_handed and len(self.group.explorers) == 1):
            super().leave(color)


@breaks("cut-off.no-tile")
class CutOffExplorersCostAPoint(CostaRica):
    """Each explorer who is cut off costs a point, like a piece left stranded in another game."""

    def start(self):
        super().start()
        self.lost = Counter()

    def cut_off(self):
        for group in filter(self.stranded, self.groups):
            self.lost.update(color % self.players for color in group.explorers)
        super().cut_off()

    def score(self, player):
        return super().score(player) - self.lost[player]


@breaks("view.public")
class PilesAreHands(CostaRica):
    """Claimed tiles are kept as a hand, so a player is sent only the sizes of rivals' piles."""

    def view(self, player):
        piles = [
            pile if color % self.players == player else len(pile)
            for color, pile in enumerate(self.piles)
        ]
        return super().view(player) | {"piles": piles}


@breaks("check.score", "turn.check")
class NoCardWhenMostAreRight(Tropico):
    """With five or more players, a check with only one wrong answer is too easy to pay out."""

    def check(self):
        if self.players >= 5 and len(self.correct()) == self.players - 1:
            self.bury()
        else:
            super().check()


@breaks("check.score")
class AllWrongCostsTheLeaderACard(Tropico):
    """When nobody is right, a player who is alone in the lead gives up a card."""

    def bury(self):
        ahead = self.ahead()
        if len(ahead) == 1:
            self.points[ahead[0]] -= 1
        super().bury()


@breaks("answer.everyone", "turn.choices")
class WrongLonerMissesAQuestion(Tropico):
    """With three or more players, the only one to be wrong in a check sits out a question."""

    def ask(self):
        super().ask()
        self.asked = [seat for seat in self.asked if seat != self.benched]
        self.benched = None

    def start(self):
        self.benched = None
        super().start()

    def pay(self, scorers):
        wrong = [seat for seat in self.answers if seat not in self.correct()]
        if len(self.answers) > 2 and len(wrong) == 1:
            self.benched = wrong[0]
        super().pay(scorers)


@breaks("end.tie")
class ThreeExtraQuestionsAtMost(Tropico):
    """A play-off lasts three questions at most, after which those still level share the win."""

    extra = -1

    def outcome(self):
        if self.goal_reached():
            self.extra += 1
        return self.ahead() if self.extra >= 3 else super().outcome()


@breaks("end.five-cards")
class TwoPlayersGoToSeven(Tropico):
    """A game for two is played to seven cards, as in the game that the code came from."""

    def goal_reached(self):
        return max(self.points) >= (7 if self.players == 2 else 5)


@breaks("end.empty-pile", ruling=True)
class WonCardsRefillTheDeck(Tropico):
    """An empty draw pile is refilled with the cards that were won, and play goes on."""

    def outcome(self):
        if not self.draw:
            self.draw, self.won = self.won, []
        return super().outcome()


@breaks("question.scope", "question.count")
class CountsOnlySinceTheLastPrize(Tropico):
    """Once a card is won, counts cover the opening five and only the animals added since."""

    since = Tropico.opening

    def pay(self, scorers):
        super().pay(scorers)
        self.since = len(self.pile)

    def counted(self):
        cards = self.cards()
        return cards[: self.opening] + cards[self.since :]


@breaks("check.all-wrong")
class TwiceMissedQuestionIsBoxed(Tropico):
    """A question that everybody gets wrong for a second time leaves the game."""

    def start(self):
        super().start()
        self.missed = set()

    def bury(self):
        if self.draw[0] in self.missed:
            del self.draw[0]
        else:
            self.missed.add(self.draw[0])
            super().bury()


@breaks("agree.same-answer", "turn.agreement")
class AgreementCheckedInPlayOff(Tropico):
    """In a play-off an agreement is checked like any other question, so that it can score."""

    def agree(self):
        return not self.goal_reached() and super().agree()


@breaks("view.won-cards", ruling=True)
class OwnPrizesAreAHand(Tropico):
    """The cards that a player wins go to their hand, where they can see the animals."""

    def start(self):
        super().start()
        self.hands = [[] for _ in self.seats]

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(number)
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": [self.face(card) for card in self.hands[player]]}


# Programming slips, mostly those that PHP, SQL and a site's framework invite.


@breaks("explore.same-group")
class GroupZeroLooksUnchosen(CostaRica):
    """The chosen group is tested with empty(), so a path begun by group 0 may change group."""

    def accepts(self, action):
        is_unlocked = action.type == "reveal" and self.group and not self.group.number
        if is_unlocked and self.numbered(action.group) in self.groups_to_lead():
            action = action._replace(group=0)
        return super().accepts(action)


@breaks("claim.all-tiles", "score.animals")
class HaulPassesThroughArrayUnique(CostaRica):
    """A haul goes through array_unique, so of two tiles that look alike only one is kept."""

    def claimed(self):
        return list(dict.fromkeys(self.found())), []


@breaks("score.total", "two-colors.score")
class ScoreColumnIsTinyint(CostaRica):
    """A pile's points are stored in a signed TINYINT column, which stops at 127."""

    def pile_points(self, pile):
        return min(super().pile_points(pile), 127)


@breaks("board.adjacent", "explore.face-down", "board.hexagon")
class SquareIndexWrapsRows(CostaRica):
    """A requested cell becomes an index on a nine-wide grid unchecked, so off-board ones wrap."""

    def on_grid(self, action):
        if action.type != "reveal":
            return action
        row, column = divmod((action.at[1] + 4) * 9 + action.at[0] + 4, 9)
        return action._replace(at=(column - 4, row - 4))

    def accepts(self, action):
        return super().accepts(self.on_grid(action))

    def apply(self, action):
        super().apply(self.on_grid(action))


@breaks("cut-off.any-group", "cut-off.no-tile")
class CutOffQueryReturnsOneRow(CostaRica):
    """The query for cut-off groups fetches a single row, so only one goes in each round."""

    def cut_off(self):
        first = next(filter(self.stranded, self.groups), None)
        self.groups = [group for group in self.groups if group is not first]


@breaks("lead.next")
class SeatZeroIsNoNextLeader(CostaRica):
    """When seats are skipped, the search for a leader takes seat 0 for false and goes past it."""

    def next_leader(self):
        order = self.lead_order()
        if self.can_lead(order[0]):
            return order[0]
        able = [seat for seat in order if self.can_lead(seat)]
        return next(filter(None, able), able[0])


@breaks("winner.tie-break", "winner.largest-herd")
class TieBreakComparedAsText(CostaRica):
    """The tie-break is kept in a text column, so a herd of 9 beats a herd of 10."""

    def tie_break(self, player):
        return str(super().tie_break(player))


@breaks("claim.own-explorer", "two-colors.choice")
class DepartedColorMayTakeAgain(CostaRica):
    """A take checks who owns the colour, but not that its explorer is still in the group."""

    def accepts(self, action):
        if action.type == "take" and self.waiting:
            return action.player == self.waiting[0] == action.color % self.players
        return super().accepts(action)


@breaks("two-colors.forced-choice")
class ColorChoiceStateAllowsPass(CostaRica):
    """The state for a forced choice of colour was copied from the offer, and accepts a pass."""

    def accepts(self, action):
        if self.forced and action == Action(self.waiting[0], "pass"):
            return True
        return super().accepts(action)

    def decline(self, player):
        if self.forced:
            self.take(self.own(player, self.group)[0])
        else:
            super().decline(player)


@breaks("view.face-down")
class RowOrderGivesTilesAway(CostaRica):
    """Face-down tiles are sent in the order of their database rows, which follows their fronts."""

    def view(self, player):
        rows = sorted(self.face_down, key=lambda cell: (self.tiles[cell], cell))
        return super().view(player) | {"face_down": [(cell, self.back(cell)) for cell in rows]}


@breaks("agree.same-answer", "check.correct")
class ArrayFilterDropsZero(Tropico):
    """Answers go through array_filter before they are compared, so "0" never disagrees."""

    def agree(self):
        return len({answer for answer in self.answers.values() if answer != "0"}) <= 1


@breaks("check.score")
class ForeachReferenceOverwritesLastAnswer(Tropico):
    """A dangling foreach reference marks the last seat on the answer of the seat before it."""

    def correct(self):
        *_, before, last = sorted(self.answers)
        marked = self.answers | {last: self.answers[before]}
        return sorted(seat for seat, answer in marked.items() if answer == self.right_answer())


@breaks("question.position-from", ruling=True)
class PilePlacesSortAsText(Tropico):
    """Places in the pile are sorted as text, so the tenth card comes straight after the first."""

    def card_at(self, position):
        cards = self.cards()
        if self.rulings["position_from"] == "top":
            cards.reverse()
        places = sorted(range(1, len(cards) + 1), key=str)
        return cards[places[position - 1] - 1]


@breaks("check.all-wrong")
class BuriedCardsShareOnePlace(Tropico):
    """Every buried card gets the same place in the table, so they come back in order of id."""

    def start(self):
        super().start()
        self.buried = set()

    def bury(self):
        self.buried.add(self.draw[0])
        fresh = [card for card in self.draw if card not in self.buried]
        self.draw = fresh + sorted(self.buried.intersection(self.draw))


@breaks("question.count", "question.ranges")
class CountKeepsItsFirstDigit(Tropico):
    """A count is stored in a column one character wide, so 12 is looked up as 1."""

    def range_for(self, count):
        return super().range_for(int(str(count)[0]))


@breaks("question.compare")
class MissingCountIsNull(Tropico):
    """A grouped query has no row for a count of nothing, so none is never as many as none."""

    def as_many(self, first, second):
        return bool(first or second) and super().as_many(first, second)


@breaks("end.five-cards", "end.tie")
class SeatZeroWinsOneQuestionLate(Tropico):
    """A winner in seat 0 is taken for false, and is noticed only after the next question."""

    overlooked = False

    def victors(self):
        victors = super().victors()
        if victors == [0] and self.draw and not self.overlooked:
            self.overlooked = True
            return None
        return victors


@breaks("question.answers")
class RangeCheckedByIntCast(Tropico):
    """A count's answer is cast to an integer to be checked, so "1" or "3-9" passes for a range."""

    def leading_number(self, answer):
        head = answer.rstrip("+").partition("-")[0]
        return int(head) if head.isdecimal() else None

    def accepts(self, action):
        if self.over or self.question()["kind"] != "count":
            return super().accepts(action)
        numbers = [self.leading_number(label) for label in self.offered()]
        return action.player in self.due() and self.leading_number(action.answer) in numbers


@breaks("setup.players")
class OnlySevenPlayerColors(Tropico):
    """The site's list of player colours has seven entries, so a table of eight cannot start."""

    player_counts = range(2, 8)


@breaks("view.sealed")
class GameLogNamesTheLastAnswer(Tropico):
    """The public notice that a player has answered carries the answer among its arguments."""

    def view(self, player):
        return super().view(player) | {"last_notice": list(self.answers.items())[-1:]}


@breaks("check.prizes")
class PrizeLoopSkipsAfterSplice(Tropico):
    """Prizes are spliced out at a rising index, so every other card of the draw pile is won."""

    def remove_prizes(self, count):
        for index in range(min(count, len(self.draw))):
            self.won.append(self.draw.pop(min(index, len(self.draw) - 1)))
