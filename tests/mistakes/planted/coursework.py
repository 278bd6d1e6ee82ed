"""Mistakes of a student team that writes both games in Java, each from a part of the rules."""

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

# Misreadings of the rulebooks


@breaks("lead.skip", "end.no-explorers")
class GameOverWhenLeadReachesEmptySeat(CostaRica):
    """The game ends for everybody when the lead comes to a player who has no explorer left."""

    def finished(self):
        return super().finished() or not self.can_lead(self.lead_order()[0])


@breaks("offers.members", "offers.one-at-a-time")
class LoneLeaderFlipsWithoutPassing(CostaRica):
    """A leader who is alone in a group may flip the next tile without passing first."""

    def moves(self):
        alone = self.waiting and not self.forced and self.offers() == [self.leader]
        return super().moves() + (self.flips() if alone else [])


@breaks("threats.single")
class ThreatTilesScoreNothing(CostaRica):
    """A threat tile in a pile is taken to have no effect at all, so its animals are not counted."""

    def herd(self, pile):
        return super().herd([tile for tile in pile if not tile.threat])


@breaks("winner.tie-break", "winner.largest-herd")
class AnimalTypeMeansTerrain(CostaRica):
    """The tie-break counts the two species of a terrain together as one type of animal."""

    def tie_break(self, player):
        herd = self.herd(self.pooled(player))
        return max(herd[SPECIES[n]] + herd[SPECIES[n + 1]] for n in (0, 2, 4))


@breaks("end.tie", "end.five-cards")
class EveryFifthCardWins(Tropico):
    """Players who reach five cards on the same question share the win with no play-off."""

    def victors(self):
        return self.ahead() if self.goal_reached() else None


@breaks("check.all-wrong", "turn.check")
class QuestionGoesUnderTheAnimals(Tropico):
    """A question that nobody gets right is slid under the Animals pile, not the draw pile."""

    def bury(self):
        self.pile.insert(0, self.draw.pop(0))


@breaks("question.answers")
class EveryCornerIsAlwaysAllowed(Tropico):
    """Any word on the Answer card is a legal answer, whatever the question asks."""

    def offered(self):
        return [*self.setup["ranges"], *self.setup["animals"], *self.setup["colors"], "yes", "no"]


@breaks("end.five-cards", "end.tie")
class AnyTieProlongsTheGame(Tropico):
    """A sole leader with five cards must play on while two others are tied for second place."""

    def victors(self):
        others = sorted(self.points)[:-1]
        return None if others.count(others[-1]) > 1 else super().victors()


# Programming slips


@breaks("winner.tie-break", "winner.shared")
class BoxedScoresComparedByReference(CostaRica):
    """Scores above 127 never compare equal as boxed Integers, so the first top scorer wins."""

    def winners(self):
        scores = self.scores()
        return [scores.index(max(scores))] if max(scores) > 127 else super().winners()


@breaks("round.explorer-leaves")
class ExplorerRemovedByIndex(CostaRica):
    """The taker's colour is used as a list index whenever it fits, so another explorer may go."""

    def leave(self, color):
        if color < len(self.group.explorers):
            del self.group.explorers[color]
        else:
            super().leave(color)


@breaks("claim.all-tiles", "score.animals")
class PileIsASetOfRecords(CostaRica):
    """A pile is a set of tile values, so a tile that looks like one already there is dropped."""

    def collect(self, color, tiles):
        self.piles[color] = list(dict.fromkeys(self.piles[color] + tiles))


@breaks("claim.own-explorer")
class TakeNeverChecksTheOwner(CostaRica):
    """The player on offer can take with any colour in the group, a rival's included."""

    def accepts(self, action):
        if action.type == "take" and self.waiting[:1] == [action.player]:
            return action.color in self.group.explorers
        return super().accepts(action)


@breaks("question.color-at")
class ColourCaseFallsThrough(Tropico):
    """A missing break makes a colour question expect the card's animal, so nobody is right."""

    def right_answer(self):
        question = self.question()
        if question["kind"] == "color_at":
            return self.card_at(question["position"])["animal"]
        return super().right_answer()


@breaks("agree.same-answer", "check.correct")
class AgreementFlagIsOverwritten(Tropico):
    """The loop overwrites its flag, so all agree whenever the first and last seats do."""

    def agree(self):
        return self.answers[min(self.answers)] == self.answers[max(self.answers)]


@breaks("check.score")
class MapFromAnswerToOnePlayer(Tropico):
    """Players are filed in a map by their answer, so only the last to give the right one scores."""

    def correct(self):
        by_answer = {answer: seat for seat, answer in self.answers.items()}
        right = self.right_answer()
        return [by_answer[right]] if right in by_answer else []


@breaks("end.five-cards", "end.tie")
class WinTestedWithEquals(Tropico):
    """A win needs exactly five cards, so a play-off lead at six or more does not end the game."""

    def victors(self):
        return super().victors() if max(self.points) == 5 else None


@breaks("turn.start")
class StaticScoresOutliveAbandonedGame(Tropico):
    """Scores are static and cleared only at the end, so an unfinished game passes them on."""

    def inherit(self, previous):
        if previous.started and not previous.over:
            for seat, points in zip(self.seats, previous.points, strict=False):
                self.points[seat] = points


@breaks("question.answers")
class AnswerCheckedWithContains(Tropico):
    """An answer is looked for inside the joined list of answers, so 1 passes as part of 1-2."""

    def accepts(self, action):
        if action.type != "answer" or not self.moves():
            return False
        offered = self.offered()
        may_answer = super().accepts(Action(action.player, "answer", answer=offered[0]))
        return may_answer and action.answer in ", ".join(offered)
