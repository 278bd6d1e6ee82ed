"""This module reads a vector's lines into a deal and steps, as far as both games are alike.

A line names a tile or a card only when it comes into play, so the lines are first followed in a
game whose deal is filled in along the way. That game is then thrown away.
"""

import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from attrs import Factory, frozen

from rainforest._engine.ruleset import AnyAction, Ruleset
from rainforest._io.errors import RuleError
from rainforest._io.values import Object


class VectorError(Exception):
    """A vector cannot be read, or the reference disagrees with it."""


@frozen
class Step:
    """An action, the clause that refuses it if any does, and the fields expected afterwards."""

    action: AnyAction
    refused_by: str = ""
    expect: Object = Factory(dict)


def numbers(text: str) -> list[int]:
    """Parse whole numbers that have spaces between them."""
    return [int(word) for word in text.split()]


class VectorParser(ABC):
    """Reads one vector's lines. A game's subclass maps each of its `phrases` to a method's name.

    Attributes:
        game: The game so far, whose deal is filled in as the lines name tiles or cards.
        start: What the lines expect of the state before the first step.
        point: The index of the step that the vector is about, which the lines mark with `*`.
    """

    phrases: ClassVar[dict[str, str]]

    def __init__(self, rules: Ruleset[Any, Any], game: Any) -> None:
        self.rules, self.game = rules, game
        self.start: Object = {}
        self.steps: list[Step] = []
        self.point: int | None = None

    @abstractmethod
    def deal(self) -> object:
        """Return the tiles or cards named in the vector so far, as the `deal` for `new_game`."""

    @abstractmethod
    def actions(self, text: str) -> Iterator[AnyAction]:
        """Parse one phrase of a vector, and yield its actions, whether or not they are legal."""

    def read(self, lines: str) -> None:
        """Parse and play a vector's text. Raise `VectorError`, quoting the line, if one fails."""
        for line in filter(None, (line.partition("#")[0].strip() for line in lines.splitlines())):
            try:
                self._line(line)
            except (RuleError, VectorError, ValueError) as error:
                raise VectorError(f"at '{line}': {error}") from error

    def act(self, action: AnyAction) -> None:
        """Play a legal action, and add it to the steps."""
        self.game = self.game.apply(action)
        self.steps.append(Step(action))

    @property
    def expected(self) -> Object:
        """Return the mutable dict of values that the vector expects of the current game state."""
        return self.steps[-1].expect if self.steps else self.start

    def _line(self, line: str) -> None:
        """Parse and play one line of a vector, repeating it if it starts with "N times:"."""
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
        """Run one phrase of a vector: a directive such as "expect ...", or else actions to play."""
        for pattern, name in (_COMMON | self.phrases).items():
            if match := re.fullmatch(pattern, phrase):
                method: Callable[..., None] = getattr(self, name)
                return method(*match.groups())
        for action in self.actions(phrase):
            self.act(action)
        return None

    def _expect(self, fields: str) -> None:
        """Parse TOML `key = value` pairs, and add them to what the current state must have."""
        self.expected.update(tomllib.loads(f"state = {{{fields}}}")["state"])

    def _legal(self, choices: str) -> None:
        """Parse actions joined by "or", and note them as the current state's whole legal list."""
        actions = [action for choice in choices.split(" or ") for action in self.actions(choice)]
        self.expected["legal"] = [self.rules.to_json(action) for action in actions]

    def _over(self, scores: str, winners: str) -> None:
        """Note that the vector expects the game to be over here, with these scores and winners."""
        seats = [] if winners == "nobody" else numbers(winners)
        self.expected.update(over=True, legal=[], scores=numbers(scores), winners=seats)

    def _refuse(self, phrase: str, clause: str) -> None:
        """Add the phrase's actions to the vector as illegal steps, which `clause` must forbid."""
        self.steps += [Step(each, f"{self.rules.name}.{clause}") for each in self.actions(phrase)]


_COMMON = {
    r"expect (.+)": "_expect",
    r"legal (.+)": "_legal",
    r"over with ([\d ]+), won by (.+)": "_over",
    r"refuse (.+) by (\S+)": "_refuse",
}
