"""Both games: an action is rightly refused, but the refusal changes the game.

No clause speaks of this, so each mistake is labelled with the rule that play goes on to break.
"""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("explore.first-tile")
class RefusedFlipPicksGroup(CostaRica):
    """A round's first flip is refused for its tile, but the leader is then held to its group."""

    def refuse(self, action):
        group = self.numbered(action.group)
        if not self.path and action.player == self.leader and group in self.groups_to_lead():
            self.group = group


@breaks("explore.first-tile", "explore.own-group")
class RefusedFlipLocksTheGroup(CostaRica):
    """The group is stored before the cell is checked, so a refused first flip binds the leader."""

    def refuse(self, action):
        if action.type == "reveal" and action.player == self.leader and not self.group:
            group = self.numbered(action.group)
            if group in self.groups_to_lead():
                self.group = group


@breaks("explore.next-tile")
class RefusedFlipRemovesTile(CostaRica):
    """In mid-round, a tile is turned before its distance is checked, and is not turned back."""

    def refuse(self, action):
        if self.path and not self.waiting and action.player == self.leader:
            self.face_down.discard(action.at)


@breaks("explore.same-group", "explore.leader")
class RefusedRevealStillPicksGroup(CostaRica):
    """The group is stored before the cell is checked, so a refused reveal ties the leader to it."""

    def refuse(self, action):
        if action.type == "reveal" and action.player == self.leader and self.group is None:
            group = self.numbered(action.group)
            if group and self.own(self.leader, group):
                self.group = group


@breaks("offers.one-at-a-time", "offers.order")
class EarlyPassIsRemembered(CostaRica):
    """A pass sent out of turn is recorded before it is refused, so that player is not asked."""

    def refuse(self, action):
        if action.type == "pass" and action.player in self.waiting[1:]:
            self.waiting = [seat for seat in self.waiting if seat != action.player]


@breaks("offers.order")
class RefusedPassLosesOffer(CostaRica):
    """A pass out of turn is refused, but that player is then not asked."""

    def refuse(self, action):
        if action.type == "pass":
            self.waiting[1:] = [seat for seat in self.waiting[1:] if seat != action.player]


@breaks("threats.second")
class RefusedFlipCountsThreat(CostaRica):
    """The threat on a tile is counted even though flipping it was refused."""

    def clear_round(self):
        super().clear_round()
        self.phantom = False

    def refuse(self, action):
        self.phantom |= action.at in self.face_down and self.tiles[action.at].threat

    def threats(self):
        return super().threats() + self.phantom


@breaks("two-colors.forced-choice")
class WrongColorLiftsForcedTake(CostaRica):
    """Clears the forced flag before it checks the colour, so a refused take lets the taker pass."""

    def refuse(self, action):
        if action.type == "take" and self.waiting[:1] == [action.player]:
            self.forced = False


@breaks("agree.same-answer")
class RefusedAnswerSpoilsAgreement(Tropico):
    """A refused answer stays among the answers that are compared, so nobody agrees."""

    def ask(self):
        super().ask()
        self.strays = set()

    def refuse(self, action):
        self.strays.add(action.answer)

    def agree(self):
        return len(self.strays.union(self.answers.values())) == 1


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


@breaks("question.answers")
class RefusedAnswerIsPlaced(Tropico):
    """An answer that is not on offer is refused, but the player has then answered."""

    def refuse(self, action):
        if not self.over and action.player in self.due():
            self.answers[action.player] = action.answer


@breaks("question.answers", "turn.choices")
class RefusedAnswerUsesUpTheTurn(Tropico):
    """A player is struck off before the answer is checked, so a refused one cannot be mended."""

    def refuse(self, action):
        if not self.over and action.player in self.due() and len(self.due()) > 1:
            self.asked = [seat for seat in self.asked if seat != action.player]
