"""Both games: a result is remembered, and used again where it no longer holds."""

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("question.scope")
class AnswerCachedByQuestion(Tropico):
    """A question's answer is kept, and used again for a like question after the pile has grown."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        key = frozenset((name, str(value)) for name, value in self.question().items())
        return self.known.setdefault(key, super().right_answer())


@breaks("question.scope")
class AnswerCachedOnCard(Tropico):
    """A card's answer is kept, and is out of date when a buried card comes round again."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        return self.known.setdefault(self.draw[0], super().right_answer())


@breaks("question.scope", "question.count")
class CountsAreCachedForGood(Tropico):
    """A word's count is cached at its first check, and is not renewed when the pile grows."""

    def start(self):
        super().start()
        self.counts = {}

    def count(self, word):
        return self.counts.setdefault(word, super().count(word))


@breaks("question.scope")
class RightAnswerIsCachedByCard(Tropico):
    """A card's right answer is memoised, and is out of date when the card comes round again."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        return self.solved.setdefault(self.draw[0], super().right_answer())
