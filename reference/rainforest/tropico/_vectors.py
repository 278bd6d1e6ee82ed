"""This module reads the notation of Tropico's vectors."""

import re
from collections.abc import Iterator
from itertools import cycle, product
from typing import Any, ClassVar

from attrs import evolve

from rainforest._scenarios.vector_parser import VectorError, VectorParser, numbers
from rainforest.tropico import Game, new_game
from rainforest.tropico._bots import truth
from rainforest.tropico._dealing import RULES
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.state import Answer, Card, Question
from rainforest_spec.tropico.turns import next_question

_OPENING = "blue butterfly, yellow frog, red parrot, green snake, blue frog"
_ANIMALS, _COLORS = ("snake", "butterfly", "frog"), ("green", "yellow")
_DEFAULT_QUESTION = Question("count", "red")
_UNASKED = Question("animal_at", position=3)
"""This offers other answers than the default, so turning up the wrong card shows at once."""


def _deck() -> tuple[Card, ...]:
    """Return the deck that a test game starts from, before its script changes any card.

    No card is red, so the answer to a count of red animals does not change as the pile grows.
    """
    animals, colors = cycle(_ANIMALS), cycle(_COLORS)
    return tuple(Card(next(animals), next(colors), _UNASKED) for _ in range(CARDS_IN_DECK))


def _question(kind: str, subject: str) -> Question:
    """Make a question from its kind and the rest of its phrase, such as `frog red` or `2`."""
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

    def __init__(self, **options: Any) -> None:
        super().__init__(RULES, new_game(deal=_deck(), **options))
        self._asked: set[int] = set()
        self._open(_OPENING)

    def deal(self) -> tuple[Card, ...]:
        """Return the deck, with the changes that the vector has made to its cards so far."""
        return tuple(self.game._state.setup.deck)

    def actions(self, text: str) -> Iterator[Answer]:
        """Yield the answers in a phrase such as `0 1 say yes`."""
        if not (match := re.fullmatch(r"([-\d ]+) says? (.+)", text)):
            raise VectorError(f"cannot read '{text}'")
        for player, answer in product(numbers(match[1]), match[2].split()):
            yield Answer(player, answer)

    def _change(self, number: int, picture: str | None, **changes: Any) -> None:
        """Replace the card at deck index `number`, and update the game to match.

        `picture` gives a new colour and animal, as in `red parrot`, and `changes` gives other
        fields of the card. Raise `VectorError` if somebody has already answered the open question.
        """
        state = self.game._state
        if any(state.answers):
            raise VectorError("a question is half answered")
        if picture:
            changes["color"], changes["animal"] = picture.split()
        deck, table = list(state.setup.deck), state.table
        deck[number] = evolve(deck[number], **changes)
        setup = evolve(state.setup, deck=tuple(deck))
        self.game = Game(*next_question(setup, table.draw, table.pile, table.scores))

    def _top(self) -> int:
        """Return the deck index of the draw pile's top card. Raise if the game is over."""
        if self.game.is_over:
            raise VectorError("the game is over")
        return int(self.game._state.table.draw[0])

    def _open(self, pictures: str) -> None:
        """Give the opening Animals pile these pictures, such as `red parrot, blue frog`."""
        for number, picture in zip(self.game._state.table.pile, pictures.split(", "), strict=True):
            self._change(number, picture)

    def _ask(self, kind: str, subject: str, picture: str | None) -> None:
        """Set the question on the draw pile's top card, and optionally its animal.

        `kind` and `subject` are as in `count` and `red`, and `picture` as in `red parrot`. Raise
        `VectorError` if the vector has already set this card's question.
        """
        if self._top() in self._asked:
            raise VectorError(f"card {self._top()} has its question already")
        self._asked.add(self._top())
        question = _question(kind, subject)
        self._change(
            self._top(), picture or self._animal_not_asked_about(question), question=question
        )

    def _animal_not_asked_about(self, question: Question) -> str:
        """Return a colour and animal, as in `green frog`, that `question` does not mention."""
        card, named = self.game._state.setup.deck[self._top()], (question.of, question.as_)
        color = next(word for word in (card.color, *_COLORS, "blue") if word not in named)
        animal = next(word for word in (card.animal, *_ANIMALS) if word not in named)
        return f"{color} {animal}"

    def _ask_by_default(self, picture: str | None = None) -> None:
        """Make the top card ask for a count of red, unless the vector has set its question.

        `picture`, such as `red parrot`, also sets the card's colour and animal.
        """
        if self._top() not in self._asked:
            self._ask(_DEFAULT_QUESTION.kind, _DEFAULT_QUESTION.of, picture)
        elif picture:
            self._change(self._top(), picture)

    def _say(self, answers: str) -> None:
        """Play these answers to the open question, one for each player who is to act."""
        self._ask_by_default()
        for player, answer in zip(self.game.to_act, answers.split(), strict=True):
            self.act(Answer(player, answer))

    def _agree(self, pictures: str | None) -> None:
        """Play questions to which everybody gives the right answer.

        One is played for each entry of `pictures`, such as `red parrot, blue frog`, which sets the
        animal on its card. Without `pictures`, one question is played.
        """
        for picture in pictures.split(", ") if pictures else [""]:
            self._ask_by_default(picture)
            self._say(f"{truth(self.game)} " * len(self.game.to_act))

    def _right(self, seats: str) -> None:
        """Play the open question so that these seats, such as `0 2` or `nobody`, are right.

        The other seats all give one wrong answer. If nobody is right, their wrong answers vary.
        """
        self._ask_by_default()
        right, chosen = truth(self.game), [] if seats == "nobody" else numbers(seats)
        others = [answer for answer in self.game._state.table.offered[::-1] if answer != right]
        wrong = cycle(others[:1] if chosen else others)
        self._say(" ".join(str(right) if s in chosen else next(wrong) for s in self.game.to_act))

    def _draw(self, runs: str) -> None:
        """Record the draw pile that the vector expects, from card numbers such as `7-39 5`."""
        ends = [numbers(run.replace("-", " ")) for run in runs.split()]
        self.expected["draw"] = [card for run in ends for card in range(run[0], run[-1] + 1)]
