"""Experiments that find the question at which a game first went wrong, and how it did."""

from bisect import bisect_left
from functools import cache

from rainforest._records.diagnosis import Examinee, Finding, Mismatch, signs_shown
from rainforest.tropico._bots import truth
from rainforest.tropico._diagnosis import turns
from rainforest.tropico._diagnosis.beliefs import WrongBelief, knows
from rainforest.tropico._diagnosis.readout import Readout, due, questions_of, read_on
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events
from rainforest_spec.tropico.ending import goal_reached
from rainforest_spec.tropico.resolving import buried
from rainforest_spec.wording import Phrase


def _has(game: Game, kind: type) -> bool:
    return any(isinstance(event, kind) for event in game.events)


def is_obscure(mismatch: Mismatch) -> bool:
    """Whether the state leaves open which answer the engine held right, or when it went wrong."""
    if not _has(mismatch.games[-1], events.Revealed) or {"pile", "answered"} & {*mismatch.wrong}:
        return False
    if signs_shown([turns.OtherAnswers], mismatch):
        return False
    return "scores" in mismatch.wrong or "draw" not in mismatch.found


class _Question:
    """The first question after which the engine's scores or draw pile are wrong."""

    def __init__(self, engine: Examinee, start: Game, before: Game, after: Game, read: Readout):
        self.engine, self.start, self.before, self.after, self.read = (
            engine,
            start,
            before,
            after,
            read,
        )
        self.draw = before._state.table.draw
        self.said = {each.player: each.answer for each in after.actions[len(before.actions) :]}
        self.correct = [seat for seat, word in self.said.items() if word == truth(before)]
        self.gains = [new - old for new, old in zip(read.scores, before.scores, strict=False)]
        self.is_short = len(self.correct) > len(self.draw)

    def leaves(self, draw: tuple[int, ...]) -> bool:
        return self.read.questions == questions_of(self.before, draw)

    def cause(self, has_right_pile: bool) -> Finding:
        if _has(self.after, events.Agreed):
            if any(self.gains) or self.leaves(buried(self.draw)):
                return Finding(["tropico.agree.same-answer"], "An agreement was checked.")
            return Finding(["tropico.agree.pile-grows"], "An agreement left the wrong draw pile.")
        if self.read.scores in ((), self.after.scores):
            return self.of_draw_pile()
        if not any(self.gains) and len(self.draw) > 1 and self.leaves(self.draw[1:]):
            return Finding(["tropico.agree.same-answer"], "The answers were taken to agree.")
        return self.of_scores(has_right_pile)

    def of_draw_pile(self) -> Finding:
        clauses: list[ClauseId] = ["tropico.check.prizes"]
        if self.is_short:
            clauses.insert(0, "tropico.check.short-pile")
        if not self.correct:
            clauses = ["tropico.check.all-wrong"]
            if self.leaves(self.draw[1:]):
                clauses.append("tropico.agree.same-answer")
        return Finding(clauses, "The check left the right scores, but the wrong draw pile.")

    def of_scores(self, has_right_pile: bool) -> Finding:
        paid = {self.said.get(seat) for seat, gain in enumerate(self.gains) if gain > 0}
        rival = min(filter(None, paid - {truth(self.before)}), default=None)
        if truth(self.before) is None:
            account = "Somebody scored, though no range holds the count."
            return Finding(["tropico.question.gap", "tropico.question.ranges"], account)
        if set(self.gains) <= {0, 1} and not knows(self.engine, self.start, self.before, rival):
            clauses, why = WrongBelief(self.engine, self.before, rival, has_right_pile).cause()
            held = Phrase('holds "{}" right', rival) if rival else "does not pay the right answer"
            asked = self.before._state.setup.deck[self.draw[0]].question
            return Finding(clauses, Phrase('Asked "{}", the engine {}. {}', asked, held, why))
        account = "The engine knows the right answer, but paid the wrong players."
        if self.is_short:
            return Finding(["tropico.check.short-pile", "tropico.check.score"], account)
        if not self.read.questions and goal_reached(self.read.scores) and not rival:
            return Finding(["tropico.end.order", "tropico.check.score"], account)
        return Finding(["tropico.check.score"], account)


def _of_agreements(engine: Examinee, start: Game, read: Readout) -> Finding | None:
    """Even a game of nothing but agreements goes wrong."""
    right, account = due(start), "A game in which everybody always agrees goes wrong too."
    if any(read.scores) or read != read_on(engine, engine.play(start, ()), min):
        return Finding(["tropico.agree.same-answer"], f"{account} It matters what is agreed on.")
    if read.questions[: len(right.questions) - 1] == right.questions[:-1]:
        clauses: list[ClauseId] = ["tropico.end.empty-pile", "tropico.setup.opening"]
    else:
        clauses = ["tropico.agree.pile-grows", "tropico.setup.opening", "tropico.question.current"]
    return Finding(clauses, account)


def _only_the_ending_differs(game: Game, found: Readout) -> bool:
    right = due(game)
    if found.scores != right.scores:
        return False
    if goal_reached(game.scores):
        shorter, longer = sorted((found.questions, right.questions), key=len)
        return longer[: len(shorter)] == shorter
    # With few cards left, a game can also end early because too many of them were removed.
    return found == right or (not found.questions and len(right.questions) > game.players)


def investigate(mismatch: Mismatch, engine: Examinee) -> Finding | None:
    """The cause of an obscure state."""
    games: list[Game] = [game for game in mismatch.games if not any(game._state.answers)]
    start, last = games[0], len(games) - 1

    @cache
    def read(index: int) -> Readout:
        return read_on(engine, engine.play(start, games[index].actions))

    def is_wrong(index: int) -> bool:
        return read(index) != due(games[index])

    if is_wrong(0):
        return _of_agreements(engine, start, read(0))
    first = bisect_left(range(last), True, lo=1, key=is_wrong) if last > 1 else last
    found, game = read(first), games[first]
    if found != read_on(engine, engine.play(start, game.actions), min):
        since = Phrase("From question {} on, it matters what all players agree on.", first + 1)
        return Finding(["tropico.agree.same-answer"], since)
    if _only_the_ending_differs(game, found):
        signs = signs_shown([turns.WrongEnding], mismatch)
        account = "The engine has the right scores."
        return Finding([sign.clause for sign in signs], account) if signs else None
    question = _Question(engine, start, games[first - 1], game, found)
    finding = question.cause(has_right_pile="pile" in mismatch.found)
    if first == last:
        return finding
    traced = Phrase("Experiments trace it to question {} of the game. {}", first, finding.account)
    return Finding(finding.clauses, traced)
