"""Reading a vector's lines into a deal and steps: the part that is the same for both games.

A line names a tile or a card only when it comes into play, so the lines are first followed in a
game whose deal is filled in along the way. That game is then thrown away.
"""

import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from attrs import Factory, define

from rainforest._engine.ruleset import Ruleset
from rainforest._io.errors import RuleError
from rainforest._io.values import Object


class VectorError(Exception):
    """A vector cannot be read, or the reference disagrees with it."""


@define
class Step:
    """An action, the clause that refuses it if one does, and what is written of the next state."""

    action: Any
    refused_by: str = ""
    expect: Object = Factory(dict)


def numbers(text: str) -> list[int]:
    """Whole numbers with spaces between them."""
    return [int(word) for word in text.split()]


class Draft(ABC):
    """A vector's game so far. `phrases` maps each pattern of the notation to its method."""

    phrases: ClassVar[dict[str, str]]

    def __init__(self, rules: Ruleset[Any, Any], game: Any) -> None:
        self.rules, self.game = rules, game
        self.start: Object = {}
        self.steps: list[Step] = []
        self.point: int | None = None

    @abstractmethod
    def deal(self) -> Any:
        """The deal, as `new_game` takes it."""

    @abstractmethod
    def actions(self, text: str) -> Iterator[Any]:
        """The actions that a phrase names, legal or not."""

    def read(self, lines: str) -> None:
        """Follow the lines."""
        for line in filter(None, (line.partition("#")[0].strip() for line in lines.splitlines())):
            try:
                self._line(line)
            except (RuleError, VectorError, ValueError) as error:
                raise VectorError(f"at '{line}': {error}") from error

    def act(self, action: Any) -> None:
        """Add a legal action."""
        self.game = self.game.apply(action)
        self.steps.append(Step(action))

    @property
    def expected(self) -> Object:
        """What is written of the present state."""
        return self.steps[-1].expect if self.steps else self.start

    def _line(self, line: str) -> None:
        repeat = re.fullmatch(r"(\d+) times: (.+)", line.removeprefix("* "))
        times, phrases = (int(repeat[1]), repeat[2]) if repeat else (1, line.removeprefix("* "))
        for turn in range(times):
            for phrase in phrases.split("; "):
                self._phrase(phrase)
            if line.startswith("* ") and turn == 0:
                if self.point is not None or not self.steps:
                    raise VectorError("a vector has one point, and it is a step")
                self.point = len(self.steps) - 1

    def _phrase(self, phrase: str) -> None:
        for pattern, name in (_COMMON | self.phrases).items():
            if match := re.fullmatch(pattern, phrase):
                method: Callable[..., None] = getattr(self, name)
                return method(*match.groups())
        for action in self.actions(phrase):
            self.act(action)
        return None

    def _expect(self, fields: str) -> None:
        self.expected.update(tomllib.loads(f"state = {{{fields}}}")["state"])

    def _legal(self, choices: str) -> None:
        actions = [action for choice in choices.split(" or ") for action in self.actions(choice)]
        self.expected["legal"] = [self.rules.to_json(action) for action in actions]

    def _over(self, scores: str, winners: str) -> None:
        seats = [] if winners == "nobody" else numbers(winners)
        self.expected.update(over=True, legal=[], scores=numbers(scores), winners=seats)

    def _refuse(self, phrase: str, clause: str) -> None:
        self.steps += [Step(each, f"{self.rules.name}.{clause}") for each in self.actions(phrase)]


_COMMON = {
    r"expect (.+)": "_expect",
    r"legal (.+)": "_legal",
    r"over with ([\d ]+), won by (.+)": "_over",
    r"refuse (.+) by (\S+)": "_refuse",
}
