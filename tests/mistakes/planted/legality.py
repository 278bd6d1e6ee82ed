"""Both games: an illegal action is accepted, or a legal action is refused or not listed."""

from tests.mistakes.costa_rica import CostaRica, Tile
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

SPARE = Tile("forest", ("monkey",), False)


def hexagon(radius):
    span = range(-radius, radius + 1)
    return [(q, r) for r in span for q in span if abs(q + r) <= radius]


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


@breaks("board.hexagon")
class OffBoardCellAccepted(CostaRica):
    """A flip just past the rim is not listed, but is accepted."""

    def accepts(self, action):
        if action.type == "reveal" and action.at not in self.tiles:
            for move in self.moves():
                if move[:3] == action[:3]:
                    origin = self.path[-1] if self.path else self.numbered(action.group).at
                    if action.at in self.neighbours(origin):
                        self.tiles[action.at] = SPARE
                        return True
        return super().accepts(action)


@breaks("board.hexagon")
class NegativeIndexWraps(CostaRica):
    """Rows are lists, so a flip just past the left rim is accepted for the row's far end."""

    def wrapped(self, cell):
        row = [tile for tile in hexagon(4) if tile[1] == cell[1]]
        return row[-1] if row and cell[0] == row[0][0] - 1 else cell

    def accepts(self, action):
        if self.path and action.type == "reveal" and action.at in self.neighbours(self.path[-1]):
            may_flip = any(move[:3] == action[:3] for move in self.moves())
            return may_flip and self.wrapped(action.at) in self.face_down
        return super().accepts(action)

    def flip(self, cell):
        super().flip(self.wrapped(cell))


@breaks("claim.own-explorer")
class AnyColorAccepted(CostaRica):
    """In the ordinary game, a take that names another player's explorer is accepted."""

    def accepts(self, action):
        if self.waiting and not self.two_colors and action.color in self.group.explorers:
            return action.player == self.waiting[0]
        return super().accepts(action)


@breaks("claim.own-explorer")
class TakeNeverChecksTheOwner(CostaRica):
    """The player on offer can take with any colour in the group, a rival's included."""

    def accepts(self, action):
        if action.type == "take" and self.waiting[:1] == [action.player]:
            return action.color in self.group.explorers
        return super().accepts(action)


@breaks("claim.own-explorer", "two-colors.choice")
class DepartedColorMayTakeAgain(CostaRica):
    """A take checks who owns the colour, but not that its explorer is still in the group."""

    def accepts(self, action):
        if action.type == "take" and self.waiting:
            return action.player == self.waiting[0] == action.color % self.players
        return super().accepts(action)


@breaks("end.final")
class PassAcceptedAfterEnd(CostaRica):
    """A pass is accepted once the game is over."""

    def accepts(self, action):
        return super().accepts(action) or (self.over and action.type == "pass")

    def decline(self, player):
        if not self.over:
            super().decline(player)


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


@breaks("explore.face-down")
class FaceUpTileAccepted(CostaRica):
    """A tile of the path is not listed, but flipping it again is accepted."""

    def accepts(self, action):
        if action.at in self.path and action.at in self.neighbours(self.path[-1]):
            return any(move[:3] == action[:3] for move in self.moves())
        return super().accepts(action)


@breaks("explore.face-down")
class EmptySpaceAccepted(CostaRica):
    """An empty space is not listed as a round's first tile, but is accepted."""

    def accepts(self, action):
        group = self.numbered(action.group)
        if not self.path and action.player == self.leader and group in self.groups_to_lead():
            return action.at in self.tiles and action.at in self.neighbours(group.at)
        return super().accepts(action)


@breaks("explore.face-down", "board.adjacent")
class NegativeIndexWrapsTheBoard(CostaRica):
    """A cell off the low side of the 9 by 9 array is taken for the one nine places further on."""

    def wrapped(self, action):
        if action.at is None:
            return action
        return action._replace(at=tuple(it + 9 if it < -4 else it for it in action.at))

    def accepts(self, action):
        return super().accepts(self.wrapped(action))

    def apply(self, action):
        super().apply(self.wrapped(action))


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


@breaks("explore.first-tile")
class ListedTileRefused(CostaRica):
    """The centre is listed as a round's first tile, but refused because its index is 0."""

    def accepts(self, action):
        return super().accepts(action) and (self.path or action.at != (0, 0))


@breaks("explore.leader")
class AnybodyFlips(CostaRica):
    """A flip is accepted without a look at who sent it."""

    def accepts(self, action):
        flips = action.type == "reveal"
        return super().accepts(action._replace(player=self.leader) if flips else action)


@breaks("explore.must-flip")
class LateTakeAccepted(CostaRica):
    """Once all have passed, a take by the leader is not listed, but is accepted."""

    def accepts(self, action):
        all_passed = self.path and not self.waiting
        return super().accepts(action) or (all_passed and action in self.takes(self.leader))


@breaks("explore.next-tile")
class DistantTileAccepted(CostaRica):
    """In mid-round the list is right, but any face-down tile is accepted."""

    def accepts(self, action):
        if self.path and action.at in self.face_down:
            return any(move[:3] == action[:3] for move in self.moves())
        return super().accepts(action)


@breaks("explore.own-group")
class ForeignGroupAccepted(CostaRica):
    """A group without the leader's explorer is not listed, but is accepted."""

    def accepts(self, action):
        group = self.numbered(action.group)
        if group and not self.path and action.player == self.leader:
            return action.at in self.first_tiles(group)
        return super().accepts(action)


@breaks("explore.same-group")
class GroupUncheckedInMidRound(CostaRica):
    """After a round's first flip, the group that an action names is not looked at."""

    def accepts(self, action):
        if self.group and action.type == "reveal":
            action = action._replace(group=self.group.number)
        return super().accepts(action)

    def numbered(self, number):
        return self.group or super().numbered(number)


@breaks("explore.same-group")
class GroupZeroLooksUnchosen(CostaRica):
    """The chosen group is tested with empty(), so a path begun by group 0 may change group."""

    def accepts(self, action):
        is_unlocked = action.type == "reveal" and self.group and not self.group.number
        if is_unlocked and self.numbered(action.group) in self.groups_to_lead():
            action = action._replace(group=0)
        return super().accepts(action)


class FillsInActions(CostaRica):
    """Checks and plays whatever the subclass's `filled_in` makes of an action."""

    def accepts(self, action):
        return super().accepts(self.filled_in(action))

    def apply(self, action):
        super().apply(self.filled_in(action))


@breaks("explore.same-group")
class GroupZeroIsNoGroup(FillsInActions):
    """Group 0 is falsy, so a later flip that names it is accepted in any other group's round."""

    def filled_in(self, action):
        if action.type == "reveal" and self.group and not action.group:
            return action._replace(group=self.group.number)
        return action


@breaks("explore.same-group")
class GroupZeroIsNeverLocked(FillsInActions):
    """The check that a later flip names the same group is skipped when the group named is 0."""

    def filled_in(self, action):
        if action.type == "reveal" and self.group:
            return action._replace(group=action.group or self.group.number)
        return action


@breaks("offers.one-at-a-time")
class EarlyFlipAccepted(CostaRica):
    """A flip while the offers are going round is not listed, but is accepted."""

    def accepts(self, action):
        offering = self.waiting and not self.forced
        return super().accepts(action) or (offering and action in self.flips())


@breaks("offers.one-at-a-time", "offers.order", "turn.choices")
class DoubleTapPassesForNext(CostaRica):
    """A repeated pass from the player who has just passed counts for the next in line."""

    last = None

    def accepts(self, action):
        repeated = action.type == "pass" and action == self.last
        return super().accepts(action) or bool(repeated and self.waiting and not self.forced)

    def apply(self, action):
        self.last = action
        super().apply(action)


@breaks("offers.order", "offers.one-at-a-time")
class TakeOutOfTurnAccepted(CostaRica):
    """A take from further down the line is not listed, but is accepted."""

    def accepts(self, action):
        in_line = action.player in self.waiting
        return super().accepts(action) or (in_line and action in self.takes(action.player))


@breaks("offers.order")
class AnybodyPassesForTheDecider(CostaRica):
    """A pass from anybody in the group is accepted, and counts as the deciding player's."""

    def accepts(self, action):
        if action.type == "pass" and self.waiting and self.own(action.player, self.group):
            action = Action(self.waiting[0], "pass")
        return super().accepts(action)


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


@breaks("two-colors.choice", "claim.own-explorer")
class AbsentColorAccepted(CostaRica):
    """A colour that has left the group is not listed, but its owner may still name it."""

    def accepts(self, action):
        if self.waiting and action.player == self.waiting[0] and action.type == "take":
            return action.color in self.colors()[action.player :: self.players]
        return super().accepts(action)


@breaks("two-colors.forced-choice")
class ForcedTakeCanBePassed(CostaRica):
    """While the game waits for a colour, a pass is not listed, but is accepted."""

    def accepts(self, action):
        return super().accepts(action) or (self.forced and action == Action(self.leader, "pass"))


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


@breaks("two-colors.forced-choice")
class PassSlipsThroughAForcedChoice(CostaRica):
    """A pass is accepted during a forced choice of colour, and takes with the first colour."""

    def accepts(self, action):
        if self.forced and action.type == "pass":
            return action.player == self.waiting[0]
        return super().accepts(action)

    def decline(self, player):
        if self.forced:
            self.take(self.own(player, self.group)[0])
        else:
            super().decline(player)


@breaks("two-colors.forced-choice")
class PassSlipsThroughAtDeadEnd(CostaRica):
    """Guards a pass by the threat count, so it accepts one in a dead end's choice of colour."""

    def accepts(self, action):
        if action.type == "pass" and self.waiting:
            return action.player == self.waiting[0] and not self.second_threat()
        return super().accepts(action)


@breaks("two-colors.forced-choice")
class ForcedTakeTrustsTheColor(CostaRica):
    """The handler for a forced take accepts any colour in the group, even the opponent's."""

    def accepts(self, action):
        if self.forced and action.type == "take":
            return action.player == self.waiting[0] and action.color in self.group.explorers
        return super().accepts(action)


@breaks("answer.everyone", "turn.choices")
class SeatOrderEnforced(Tropico):
    """Everybody's answers are listed, but only the lowest seat still to answer is accepted."""

    def accepts(self, action):
        return super().accepts(action) and action.player == self.due()[0]


@breaks("answer.everyone", "turn.choices")
class OnlyNextSeatListed(Tropico):
    """Anybody may answer, but only the lowest seat still to answer is listed."""

    def listed(self):
        return [move for move in self.moves() if move.player == self.due()[0]]


@breaks("end.final")
class AnswersAcceptedAfterEnd(Tropico):
    """Once somebody has won, answers to the next card are not listed, but are accepted."""

    def accepts(self, action):
        return self.draw and action.player in self.due() and action.answer in self.offered()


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


@breaks("end.tie-players", ruling=True)
class OutsiderAcceptedInPlayOff(Tropico):
    """A player who is out of the play-off is not listed, but their answer is accepted."""

    def accepts(self, action):
        if action.player in self.seats and action.player not in self.asked:
            return any(move.answer == action.answer for move in self.moves())
        return super().accepts(action)


@breaks("end.tie-players", "answer.everyone", ruling=True)
class DropoutStillAccepted(Tropico):
    """Checks a play-off answer for five cards, so it accepts one from a player who fell behind."""

    def accepts(self, action):
        if not self.over and self.points[action.player] >= 5:
            return action.player not in self.answers and action.answer in self.offered()
        return super().accepts(action)


@breaks("question.answers")
class AnyAnswerAccepted(Tropico):
    """Any word at all is accepted as an answer."""

    def accepts(self, action):
        return any(move.player == action.player for move in self.moves())


@breaks("question.answers")
class OtherKindsAnswerAccepted(Tropico):
    """An animal is not listed as the answer to a question of colour, but is accepted."""

    def accepts(self, action):
        if action.answer in self.setup["animals"]:
            return super().accepts(action) or super().accepts(action._replace(answer="red"))
        return super().accepts(action)


@breaks("question.answers")
class AnswerCheckedWithContains(Tropico):
    """An answer is looked for inside the joined list of answers, so 1 passes as part of 1-2."""

    def accepts(self, action):
        if action.type != "answer" or not self.moves():
            return False
        offered = self.offered()
        may_answer = super().accepts(Action(action.player, "answer", answer=offered[0]))
        return may_answer and action.answer in ", ".join(offered)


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


@breaks("question.answers")
class LastQuestionsAnswersStillPass(Tropico):
    """After a burial, the answers of the buried question are accepted for the next one too."""

    stale = ()

    def resolve(self):
        self.stale = ()
        super().resolve()

    def bury(self):
        self.stale = self.offered()
        super().bury()

    def accepts(self, action):
        if not self.over and action.player in self.due() and action.answer in self.stale:
            return True
        return super().accepts(action)


@breaks("question.answers")
class LastQuestionsButtonsStillWork(Tropico):
    """Old tap handlers are left in place, so the previous question's answers are still accepted."""

    leftover = ()

    def resolve(self):
        self.leftover = self.offered()
        super().resolve()

    def accepts(self, action):
        owes = not self.over and action.player in self.due()
        return super().accepts(action) or (owes and action.answer in self.leftover)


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


@breaks("turn.choices")
class ZeroRefusedAsEmpty(Tropico):
    """The answer 0 is listed, but refused as if it were empty."""

    def accepts(self, action):
        return action.answer != "0" and super().accepts(action)
