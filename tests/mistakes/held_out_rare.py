"""Mistakes that show only in rare situations, or where two circumstances meet."""

from collections import Counter

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks, mistakes_in
from tests.mistakes.tropico import Tropico

# Costa Rica


@breaks("dead-end.taker", "two-colors.forced-choice", ruling=True)
class ColorPromptGoesToLeader(CostaRica):
    """The colour prompt always asks the leader, even if a dead end falls to the other player."""

    def force(self, player):
        if len(self.own(player, self.group)) > 1:
            self.waiting, self.forced = [self.leader], True
        else:
            super().force(player)


@breaks("lead.skip", "dead-end.discard")
class DiscardCountsOneExplorerEach(CostaRica):
    """A group discarded at a dead end lowers each member's explorer count by one, never by two."""

    def start(self):
        super().start()
        self.uncounted = Counter()

    def abandon(self):
        self.uncounted.update(color % self.players for color in self.group.explorers)
        self.uncounted.subtract(self.offers())
        super().abandon()

    def can_lead(self, player):
        return super().can_lead(player) or self.uncounted[player] > 0


@breaks("cut-off.any-group", "cut-off.no-tile")
class DiscardedThreatsCutNobodyOff(CostaRica):
    """Idle groups are tested for a cut-off beside claimed tiles, but not beside lost threats."""

    def cut_off(self):
        lost = {cell for cell in self.path if self.second_threat() and self.tiles[cell].threat}
        near = {other for cell in set(self.path) - lost for other in self.neighbours(cell)}
        self.groups = [
            group
            for group in self.groups
            if not ((group is self.group or group.at in near) and self.stranded(group))
        ]


@breaks("dead-end.offers", "threats.leader-keeps", ruling=True)
class SharedEndingTestsDiscardFirst(CostaRica):
    """Forced endings share a handler, so under `discard` a second threat on a dead end is lost."""

    def force(self, player):
        if self.rulings["dead_end"] == "discard" and self.dead_end():
            self.abandon()
        else:
            super().force(player)


@breaks("threats.single", "claim.all-tiles")
class ColorPromptImpliesThreats(CostaRica):
    """A take from the colour prompt drops threat tiles, even a lone one on a dead-end path."""

    def claimed(self):
        return self.after_threats() if self.forced else super().claimed()


@breaks("two-colors.forced-choice")
class RefusalReopensOrdinaryOffer(CostaRica):
    """A take refused at the colour prompt is asked again as an ordinary offer, with a pass."""

    def refuse(self, action):
        if action.type == "take" and self.waiting[:1] == [action.player]:
            self.forced = False


@breaks("two-colors.forced-choice")
class RefusedColorAnswersPrompt(CostaRica):
    """The colour of a refused take is kept, and settles a forced choice later in the round."""

    def clear_round(self):
        super().clear_round()
        self.named = None

    def refuse(self, action):
        if action.type == "take":
            self.named = action.color

    def force(self, player):
        if self.named in self.own(player, self.group):
            self.take(self.named)
        else:
            super().force(player)


@breaks("winner.shared", "winner.tie-break")
class TiesFoundByIdentity(CostaRica):
    """Scores are matched with `is`, so a tie above 256 points goes to the lowest tied seat."""

    def winners(self):
        scores = self.scores()
        top = max(scores)
        return best([seat for seat in self.seats if scores[seat] is top], self.tie_break)


@breaks("winner.tie-break")
class TieBreakUnseatsOneHolder(CostaRica):
    """A seat that wins the tie-break replaces only the last of those who shared the lead."""

    def winners(self):
        holders = []
        for seat in best(self.seats, self.score):
            if not holders or self.tie_break(seat) == self.tie_break(holders[-1]):
                holders.append(seat)
            elif self.tie_break(seat) > self.tie_break(holders[-1]):
                holders[-1] = seat
        return holders


@breaks("winner.tie-break", "winner.shared")
class HerdToBeatOutlivesItsOwner(CostaRica):
    """The scan for winners keeps the herd that won a tie when a later, higher score appears."""

    def winners(self):
        holders, record = [0], None
        for seat in self.seats[1:]:
            if self.score(seat) > self.score(holders[0]):
                holders = [seat]
            elif self.score(seat) == self.score(holders[0]):
                record = self.tie_break(holders[0]) if record is None else record
                herd = self.tie_break(seat)
                if herd > record:
                    holders, record = [seat], herd
                elif herd == record:
                    holders.append(seat)
        return holders


@breaks("two-colors.tie-break", ruling=True)
class BestColorChosenByPoints(CostaRica):
    """Under `best_color` the tie-break reads the pile with more points, not the larger herd."""

    def herd_sizes(self, player):
        if self.rulings["two_color_tiebreak"] == "pooled":
            return super().herd_sizes(player)
        return list(self.herd(max(self.piles_of(player), key=self.pile_points)).values())


@breaks("lead.skip", "round.order")
class CutOffHandsLeadOnOneSeat(CostaRica):
    """If a cut-off puts the next leader out, the lead moves one seat on with no further test."""

    def cut_off(self):
        self.heir = super().next_leader()
        super().cut_off()

    def next_leader(self):
        return self.heir if self.can_lead(self.heir) else (self.heir + 1) % self.players


@breaks("lead.next")
class ForcedTakerBecomesLeader(CostaRica):
    """A forced take reuses the leader's path, so the lead passes on from whoever had to take."""

    def start(self):
        super().start()
        self.acting = None

    def force(self, player):
        self.acting = player
        super().force(player)

    def lead_order(self):
        acting, self.acting = self.acting, None
        return super().lead_order() if acting is None else self.clockwise(acting + 1)


@breaks("threats.second")
class ThreatSurvivesDiscard(CostaRica):
    """Only a take resets the threat count, so a threat on a discarded path counts next round."""

    carried = 0

    def threats(self):
        return super().threats() + self.carried

    def abandon(self):
        self.carried = self.threats()
        super().abandon()

    def take(self, color):
        super().take(color)
        self.carried = 0


@breaks("view.public")
class SecondThreatUnseenAtPrompt(CostaRica):
    """Views gain a tile when it is offered, so a second threat is unseen at the colour prompt."""

    def view(self, player):
        view = super().view(player)
        if self.second_threat():
            view["revealed"] = view["revealed"][:-1]
        return view


@breaks("view.face-down")
class CutOffPlayerGetsRefereeView(CostaRica):
    """A player put out by a cut-off is made an observer, whose view has the face-down fronts."""

    def start(self):
        super().start()
        self.observers = set()

    def cut_off(self):
        before = set(filter(self.can_lead, self.seats))
        super().cut_off()
        self.observers |= {seat for seat in before if not self.can_lead(seat)}

    def view(self, player):
        view = super().view(player)
        if player in self.observers and not self.over:
            view["face_down"] = [(cell, self.tiles[cell]) for cell in sorted(self.face_down)]
        return view


@breaks("explore.face-down", "board.adjacent", "explore.first-tile", "explore.next-tile")
class OffBoardCellAliasesTile(CostaRica):
    """Cells become flat indexes unchecked, so one off the board can name a legal tile."""

    def slot(self, cell):
        return cell[0] * (2 * self.radius + 1) + cell[1]

    def located(self, action):
        if action.type != "reveal":
            return action
        cells = {self.slot(cell): cell for cell in self.tiles}
        return action._replace(at=cells.get(self.slot(action.at), action.at))

    def accepts(self, action):
        return super().accepts(self.located(action))

    def apply(self, action):
        super().apply(self.located(action))


@breaks("explore.same-group")
class OpeningTestAdmitsOtherGroup(CostaRica):
    """A later flip may name another of the leader's groups if that one touches the tile too."""

    def accepts(self, action):
        if action.type == "reveal" and self.path:
            named = self.numbered(action.group)
            if named in self.groups_to_lead() and action.at in self.first_tiles(named):
                action = action._replace(group=self.group.number)
        return super().accepts(action)


@breaks("offers.pass", "setup.start", "turn.after-flip")
class ColorPromptOutlivesGame(CostaRica):
    """A game begun while the last one waited for a forced colour allows no pass in round one."""

    def inherit(self, previous):
        self.forced = previous.started and previous.forced


@breaks("end.final")
class OfferStaysOpenAfterLastDiscard(CostaRica):
    """If a discard at a dead end finishes the game, the last to pass can still take the tiles."""

    open_takes = ()

    def on_dead_end(self, passed_last):
        takes, haul = self.takes(passed_last), self.found()
        super().on_dead_end(passed_last)
        if self.over and self.rulings["dead_end"] == "discard":
            self.open_takes, self.haul = takes, haul

    def accepts(self, action):
        return action in self.open_takes or super().accepts(action)

    def apply(self, action):
        if self.over:
            self.collect(action.color, self.haul)
            self.open_takes = ()
        else:
            super().apply(action)


@breaks("two-colors.choice", "claim.all-tiles")
class DeadEndHaulFiledBySeat(CostaRica):
    """An automatic take at a dead end fills the seat's first pile, whichever colour leaves."""

    automatic = False

    def on_dead_end(self, passed_last):
        self.automatic = True
        super().on_dead_end(passed_last)
        self.automatic = False

    def collect(self, color, tiles):
        super().collect(self.taker if self.automatic else color, tiles)


# Tropico


@breaks("end.tie-players", ruling=True)
class BurialRecallsEverybody(Tropico):
    """Under `tied_only`, the question after a buried one is put to every seat."""

    just_buried = False

    def bury(self):
        super().bury()
        self.just_buried = True

    def playing(self):
        everybody, self.just_buried = self.just_buried, False
        return list(self.seats) if everybody else super().playing()


@breaks("agree.same-answer", "turn.agreement")
class QuorumFixedWhenPlayOffBegins(Tropico):
    """An agreement needs as many votes as began the play-off, so none follows a drop-out."""

    quorum = 0

    def ask(self):
        super().ask()
        if self.goal_reached() and not self.quorum:
            self.quorum = len(self.asked)

    def agree(self):
        return super().agree() and len(self.answers) >= self.quorum


@breaks("check.short-pile", "end.five-cards", ruling=True)
class WinJudgedBeforeRationing(Tropico):
    """Under `seat_order` a win is judged as if everybody who was right had been paid."""

    unpaid = frozenset()

    def scorers(self, correct):
        paid = super().scorers(correct)
        self.unpaid = set(correct) - set(paid)
        return paid

    def victors(self):
        claims = [self.points[seat] + (seat in self.unpaid) for seat in self.seats]
        ahead = best(self.seats, claims.__getitem__)
        return ahead if max(claims) >= 5 and len(ahead) == 1 else None


@breaks("check.short-pile", "end.order", "end.five-cards", ruling=True)
class CreditWithoutCardRaisesNoWin(Tropico):
    """Only a card that is dealt prompts the test for a win, so a credited fifth does not."""

    dealt = ()

    def pay(self, scorers):
        self.dealt = scorers[: len(self.draw)]
        super().pay(scorers)

    def victors(self):
        victors = super().victors()
        return victors if victors and victors[0] in self.dealt else None


@breaks("end.empty-pile", ruling=True)
class PlayOffAgreementIgnoresNoWinner(Tropico):
    """If an agreement uses the last card in a play-off, the tied win even under `no_winner`."""

    def out_of_cards(self):
        return self.ahead() if self.goal_reached() and self.agree() else super().out_of_cards()


@breaks("check.all-wrong")
class RepeatedBurialEndsGame(Tropico):
    """A guard against loops ends the game if a card is buried twice with no progress between."""

    def start(self):
        self.tried, self.looping = set(), False
        super().start()

    def bury(self):
        position = self.draw[0], len(self.draw)
        self.looping = position in self.tried
        self.tried.add(position)
        super().bury()

    def outcome(self):
        return self.out_of_cards() if self.looping else super().outcome()


@breaks("question.scope")
class BuriedCardKeepsItsAnswer(Tropico):
    """A card stores its answer when checked, and reuses it on coming round to a larger pile."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        return self.solved.setdefault(self.draw[0], super().right_answer())


@breaks("check.prizes")
class PrizesStopAtBuriedCards(Tropico):
    """Buried cards wait in a second queue, and prizes that empty the first take none from it."""

    def start(self):
        super().start()
        self.front = len(self.draw)

    def advance(self, count):
        self.front = (self.front - count) or len(self.draw)

    def grow(self):
        super().grow()
        self.advance(1)

    def bury(self):
        super().bury()
        self.advance(1)

    def remove_prizes(self, count):
        count = min(count, self.front)
        super().remove_prizes(count)
        self.advance(count)


@breaks("question.position-from", "agree.pile-grows", ruling=True)
class PileReadInDeckOrder(Tropico):
    """Questions read the pile in deck order, which misplaces a card that was once buried."""

    def cards(self):
        return [self.deck[number] for number in sorted(self.pile)]


@breaks("question.ranges", "question.count")
class CountComparedAsText(Tropico):
    """A count is compared with the ends of a range as text, so ten falls within 1-2."""

    def in_range(self, count, label):
        low, _, high = label.rstrip("+").partition("-")
        return low <= str(count) and (label.endswith("+") or str(count) <= (high or low))


@breaks("question.compare")
class AtLeastNeedsOne(Tropico):
    """Under `at_least` a first subject that is absent means no, even if the second is too."""

    def as_many(self, first, second):
        if self.rulings["as_many"] == "at_least" and not first:
            return False
        return super().as_many(first, second)


@breaks("end.tie-players", "end.five-cards", "end.tie", ruling=True)
class OnlyFirstContendersCanWin(Tropico):
    """Everybody answers in a play-off, but only a player who was tied at its start can end it."""

    contenders = ()

    def victors(self):
        if self.goal_reached() and not self.contenders:
            self.contenders = self.ahead()
        victors = super().victors()
        return victors if victors and victors[0] in self.contenders else None


@breaks("end.tie", "end.five-cards")
class LoneScorerOnTopWins(Tropico):
    """A lone scorer who then has the top score of five or more wins, even by drawing level."""

    lone = None

    def pay(self, scorers):
        super().pay(scorers)
        self.lone = scorers[0] if len(scorers) == 1 else None

    def victors(self):
        if self.goal_reached() and self.lone in self.ahead():
            return [self.lone]
        return super().victors()


@breaks("end.empty-pile", ruling=True)
class SharedWinMaskLosesLastSeat(Tropico):
    """Winners on an empty pile go in a signed byte, whose sign bit, the eighth seat, is unread."""

    def out_of_cards(self):
        bits = sum(1 << seat for seat in super().out_of_cards())
        mask = int.from_bytes([bits], "little", signed=True)
        return [seat for seat in self.seats if mask & (1 << seat) & 0x7F]


@breaks("view.sealed")
class DropOutWatchesSealedAnswers(Tropico):
    """A player who drops out of a play-off is made an observer, and sees the sealed answers."""

    def start(self):
        self.contenders = set()
        super().start()

    def ask(self):
        super().ask()
        if self.goal_reached():
            self.contenders.update(self.asked)

    def view(self, player):
        view = super().view(player)
        if player in self.contenders and player not in self.asked:
            view["answered"] = sorted(self.answers.items())
        return view


@breaks("view.draw-pile")
class BuriedCardReturnsFaceUp(Tropico):
    """Burying marks a card as played, so its animal is in the view when it comes round again."""

    def start(self):
        self.played = set()
        super().start()

    def bury(self):
        self.played.add(self.draw[0])
        super().bury()

    def view(self, player):
        view = super().view(player)
        if view["question"] and self.draw[0] in self.played:
            view["question"] = self.deck[self.draw[0]]
        return view


@breaks("end.final")
class PlayOffStillListensAfterWin(Tropico):
    """The play-off's handler is never removed, so its winner can answer after the game ends."""

    play_off = False

    def ask(self):
        super().ask()
        self.play_off = self.play_off or (self.goal_reached() and not self.over)

    def accepts(self, action):
        if self.over and self.play_off and self.draw:
            owes = action.player in self.result and action.player not in self.answers
            return owes and action.answer in self.offered()
        return super().accepts(action)

    def all_in(self):
        return not self.over and super().all_in()


@breaks("end.five-cards", "turn.start")
class PlayOffOutlivesGame(Tropico):
    """A game begun while the last one was in a play-off is won by the first player to lead."""

    sudden_death = False

    def inherit(self, previous):
        self.sudden_death = previous.started and not previous.over and previous.goal_reached()

    def victors(self):
        if self.sudden_death and len(self.ahead()) == 1:
            return self.ahead()
        return super().victors()


@breaks("end.empty-pile", ruling=True)
class EmptyPileCrownsOldRoster(Tropico):
    """If cards run out in a `tied_only` play-off, all who were asked the last question win."""

    def out_of_cards(self):
        winners = super().out_of_cards()
        return list(self.asked) if winners and len(self.asked) < self.players else winners


@breaks("end.tie-players", "turn.choices", ruling=True)
class RetryLetsOutsiderIn(Tropico):
    """A word not on offer queues its sender to try again, even one who sits out a play-off."""

    def refuse(self, action):
        if not self.over and action.answer not in self.offered():
            self.asked = sorted({*self.asked, action.player})


@breaks("view.on-show", ruling=True)
class LastAnimalNeverShown(Tropico):
    """The top animal in views is refreshed with each new question, so the last card is missed."""

    def ask(self):
        super().ask()
        if not self.over:
            self.on_top = self.pile[-1]

    def view(self, player):
        return super().view(player) | {"top": [self.face(self.on_top)]}


MISTAKES = mistakes_in(globals())
