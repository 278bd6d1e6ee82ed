"""The notation of Tropico's vectors."""

import re
from collections.abc import Iterator
from itertools import cycle, product
from typing import Any, ClassVar

from attrs import evolve

from rainforest._engine.ruleset import Ruleset
from rainforest._scenarios.vector_parser import VectorError, VectorParser, numbers
from rainforest.tropico import Game, new_game
from rainforest.tropico._bots import truth
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.state import Answer, Card, Question
from rainforest_spec.tropico.turns import next_question

_OPENING = "blue butterfly, yellow frog, red parrot, green snake, blue frog"
_ANIMALS, _COLORS = ("snake", "butterfly", "frog"), ("green", "yellow")
_PLAIN = Question("count", "red")
_UNASKED = Question("animal_at", position=3)
"""It offers other answers than `_PLAIN`, so an engine that turns up the wrong card shows it."""


def _deck() -> tuple[Card, ...]:
    """Return the deck before any line changes it. No card is red, so `_PLAIN` keeps its answer."""
    animals, colors = cycle(_ANIMALS), cycle(_COLORS)
    return tuple(Card(next(animals), next(colors), _UNASKED) for _ in range(CARDS_IN_DECK))


def _question(kind: str, subject: str) -> Question:
    if kind in ("count", "as_many"):
        of, _, as_ = subject.partition(" ")
        return Question(kind, of, as_)
    return Question(kind, position=int(subject))


class TropicoVectorParser(VectorParser):
    """Reads a Tropico vector. A buried card keeps its question when it comes round again."""

    phrases: ClassVar[dict[str, str]] = {
        r"open (.+)": "_open",
        r"ask (\w+) ([\w ]+?)(?: on (\w+ \w+))?": "_ask",
        r"say (.+)": "_say",
        r"agree(?: on (.+))?": "_agree",
        r"right ([\d ]+|nobody)": "_right",
        r"draw pile ([-\d ]+)": "_draw",
    }

    def __init__(self, rules: Ruleset[Any, Any], **options: Any) -> None:
        super().__init__(rules, new_game(deal=_deck(), **options))
        self._asked: set[int] = set()
        self._open(_OPENING)

    def deal(self) -> tuple[Card, ...]:
        return tuple(self.game._state.setup.deck)

    def actions(self, text: str) -> Iterator[Answer]:
        if not (match := re.fullmatch(r"([-\d ]+) says? (.+)", text)):
            raise VectorError(f"cannot read '{text}'")
        for player, answer in product(numbers(match[1]), match[2].split()):
            yield Answer(player, answer)

    def _change(self, number: int, face: str | None, **changes: Any) -> None:
        """Change one card of the deal, whose face is given as in `red parrot`."""
        state = self.game._state
        if any(state.answers):
            raise VectorError("a question is half answered")
        if face:
            changes["color"], changes["animal"] = face.split()
        deck, table = list(state.setup.deck), state.table
        deck[number] = evolve(deck[number], **changes)
        setup = evolve(state.setup, deck=tuple(deck))
        self.game = Game(*next_question(setup, table.draw, table.pile, table.scores))

    def _top(self) -> int:
        if self.game.is_over:
            raise VectorError("the game is over")
        return int(self.game._state.table.draw[0])

    def _open(self, faces: str) -> None:
        for number, face in zip(self.game._state.table.pile, faces.split(", "), strict=True):
            self._change(number, face)

    def _ask(self, kind: str, subject: str, face: str | None) -> None:
        if self._top() in self._asked:
            raise VectorError(f"card {self._top()} has its question already")
        self._asked.add(self._top())
        question = _question(kind, subject)
        self._change(self._top(), face or self._quiet_face(question), question=question)

    def _quiet_face(self, question: Question) -> str:
        """Return a colour and an animal for the top card that its own question does not name."""
        card, named = self.game._state.setup.deck[self._top()], (question.of, question.as_)
        color = next(word for word in (card.color, *_COLORS, "blue") if word not in named)
        animal = next(word for word in (card.animal, *_ANIMALS) if word not in named)
        return f"{color} {animal}"

    def _ask_plainly(self, face: str | None = None) -> None:
        """Give the top card the `_PLAIN` question, unless a line has given it another."""
        if self._top() not in self._asked:
            self._ask(_PLAIN.kind, _PLAIN.of, face)
        elif face:
            self._change(self._top(), face)

    def _say(self, answers: str) -> None:
        self._ask_plainly()
        for player, answer in zip(self.game.to_act, answers.split(), strict=True):
            self.act(Answer(player, answer))

    def _agree(self, faces: str | None) -> None:
        for face in faces.split(", ") if faces else [""]:
            self._ask_plainly(face)
            self._say(f"{truth(self.game)} " * len(self.game.to_act))

    def _right(self, seats: str) -> None:
        """Have these seats answer rightly. The rest agree on a wrong answer, if any is right."""
        self._ask_plainly()
        right, chosen = truth(self.game), [] if seats == "nobody" else numbers(seats)
        others = [answer for answer in self.game._state.table.offered[::-1] if answer != right]
        wrong = cycle(others[:1] if chosen else others)
        self._say(" ".join(str(right) if s in chosen else next(wrong) for s in self.game.to_act))

    def _draw(self, runs: str) -> None:
        """Expect the draw pile to hold these runs of card numbers, such as `7-39 5`."""
        ends = [numbers(run.replace("-", " ")) for run in runs.split()]
        self.expected["draw"] = [card for run in ends for card in range(run[0], run[-1] + 1)]
