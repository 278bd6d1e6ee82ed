"""Both games: an earlier game leaves something behind for the next game.

No clause speaks of this, so each mistake is labelled with the rule that play goes on to break.
"""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("offers.pass", "setup.start")
class PromptFlagSurvivesNewGame(CostaRica):
    """Only the end of a round clears the forced flag, so a game left at a prompt hands it on."""

    def inherit(self, previous):
        self.forced = previous.started and previous.forced


@breaks("score.cap")
class ScoreTableBuiltOnce(CostaRica):
    """The score table is a static built for the first game, so later games keep its cap."""

    def inherit(self, previous):
        self.rulings["score_cap"] = previous.rulings["score_cap"]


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


@breaks("question.as-many", ruling=True)
class ReadingSurvivesNewGame(Tropico):
    """Once a game has read `as_many` as `at_least`, every later game does."""

    def inherit(self, previous):
        if previous.rulings["as_many"] == "at_least":
            self.rulings["as_many"] = "at_least"


@breaks("question.scope")
class CountsSurviveNewGame(Tropico):
    """The running tally of animals is not cleared, so the last game's pile is counted too."""

    old = ()

    def inherit(self, previous):
        self.old = previous.cards() if previous.started else ()

    def counted(self):
        return [*self.old, *self.cards()]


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


@breaks("turn.start")
class StaticScoresOutliveAbandonedGame(Tropico):
    """Scores are static and cleared only at the end, so an unfinished game passes them on."""

    def inherit(self, previous):
        if previous.started and not previous.over:
            for seat, points in zip(self.seats, previous.points, strict=False):
                self.points[seat] = points


@breaks("turn.start", "answer.everyone")
class AnswersOutliveAnAbandonedGame(Tropico):
    """Answers that were placed when a game was abandoned are still there in the next one."""

    def inherit(self, previous):
        if previous.started and previous.players == self.players:
            self.answers = dict(previous.answers)


@breaks("turn.start")
class AnswersSurviveNewGame(Tropico):
    """A new game does not clear the answers that were waiting when the last one was abandoned."""

    def inherit(self, previous):
        left = getattr(previous, "answers", {})
        self.answers = {seat: word for seat, word in left.items() if seat < self.players - 1}
