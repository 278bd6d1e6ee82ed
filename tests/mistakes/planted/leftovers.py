"""Both games: what a refused action or an earlier game leaves behind.

No clause speaks of either, so each is filed under the rule that play then goes on to break.
"""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("explore.next-tile")
class RefusedFlipRemovesTile(CostaRica):
    """In mid-round, a tile is turned before its distance is checked, and is not turned back."""

    def refuse(self, action):
        if self.path and not self.waiting and action.player == self.leader:
            self.face_down.discard(action.at)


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


@breaks("offers.order")
class RefusedPassLosesOffer(CostaRica):
    """A pass out of turn is refused, but that player is then not asked."""

    def refuse(self, action):
        if action.type == "pass":
            self.waiting[1:] = [seat for seat in self.waiting[1:] if seat != action.player]


@breaks("explore.first-tile")
class RefusedFlipPicksGroup(CostaRica):
    """A round's first flip is refused for its tile, but the leader is then held to its group."""

    def refuse(self, action):
        group = self.numbered(action.group)
        if not self.path and action.player == self.leader and group in self.groups_to_lead():
            self.group = group


@breaks("setup.start")
class PilesSurviveAbandonedGame(CostaRica):
    """The piles are emptied when a game ends, so an abandoned game's are kept."""

    def inherit(self, previous):
        if previous.started and not previous.over:
            for pile, old in zip(self.piles, previous.piles, strict=False):
                pile += old


@breaks("setup.start")
class DiscardsSurviveFinishedGame(CostaRica):
    """A finished game's discarded tiles are still counted in the next."""

    def inherit(self, previous):
        if previous.started and previous.over:
            self.discarded = previous.discarded


@breaks("threats.second")
class ThreatSurvivesAbandonedGame(CostaRica):
    """A game that is abandoned in mid-round leaves its count of threats to the next."""

    carried = 0

    def inherit(self, previous):
        self.carried = previous.threats() if previous.started else 0

    def threats(self):
        return self.carried + super().threats()

    def end_round(self):
        self.carried = 0
        super().end_round()


@breaks("setup.colors")
class VariantSurvivesRefusedGame(CostaRica):
    """A refused setup switches the variant on, and the next game does not switch it off."""

    def inherit(self, previous):
        if not previous.started and previous.two_colors:
            self.two_colors = True
            self.start()


@breaks("setup.corners")
class GroupsSharedBetweenGames(CostaRica):
    """Games share one list of starting spaces, so the groups begin where they last stood."""

    def start(self):
        super().start()
        self.all_groups = list(self.groups)

    def inherit(self, previous):
        if previous.started:
            for group, old in zip(self.groups, previous.all_groups, strict=True):
                group.at = old.at


@breaks("round.explorer-leaves")
class GroupsShareExplorers(CostaRica):
    """All groups share one list of explorers, so a taker leaves every one of them."""

    def leave(self, color):
        for group in self.groups:
            group.explorers = [other for other in group.explorers if other != color]


@breaks("question.answers")
class RefusedAnswerIsPlaced(Tropico):
    """An answer that is not on offer is refused, but the player has then answered."""

    def refuse(self, action):
        if not self.over and action.player in self.due():
            self.answers[action.player] = action.answer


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


@breaks("turn.start")
class AnswersSurviveAbandonedGame(Tropico):
    """Answers that were placed when a game was abandoned are still there in the next."""

    def inherit(self, previous):
        if previous.started:
            self.answers = {s: said for s, said in previous.answers.items() if s in self.seats}


@breaks("turn.start")
class ScoresSurviveFinishedGame(Tropico):
    """A rematch for the same number of players begins with the last game's scores."""

    def inherit(self, previous):
        if previous.started and previous.over and previous.players == self.players:
            self.points = previous.points


@breaks("question.scope")
class CountsSurviveNewGame(Tropico):
    """The running tally of animals is not cleared, so the last game's pile is counted too."""

    old = ()

    def inherit(self, previous):
        self.old = previous.cards() if previous.started else ()

    def counted(self):
        return [*self.old, *self.cards()]


@breaks("question.as-many", ruling=True)
class ReadingSurvivesNewGame(Tropico):
    """Once a game has read `as_many` as `at_least`, every later game does."""

    def inherit(self, previous):
        if previous.rulings["as_many"] == "at_least":
            self.rulings["as_many"] = "at_least"
