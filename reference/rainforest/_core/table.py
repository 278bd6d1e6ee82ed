"""A game being played on the page, by people at one screen and by bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from rainforest._core.bots import MAX_STEPS
from rainforest._core.errors import BadInput, IllegalAction, refusal_in
from rainforest._core.game import AnyGame
from rainforest._core.kit import Kit
from rainforest._core.telling import line, told
from rainforest._core.terms import Terms
from rainforest._core.values import Json, Object, word
from rainforest_spec.wording import Space, mentions

GameT = TypeVar("GameT", bound=AnyGame)


class Table(ABC, Generic[GameT]):
    """It decides nothing: a click becomes an action, and the engine accepts or refuses it.

    Attributes:
        games: Every moment so far, from the start.
        bots: By seat, the name of its bot, or nothing for a person.
        rulings_that_score: Those that the score pad asks about.
        commands: The requests from the page that only this game answers.
        menu: What else the page's forms need of this game.
    """

    usual_bot: ClassVar[str]
    rulings_that_score: ClassVar[tuple[str, ...]]
    commands: ClassVar[Mapping[str, Callable[..., Object]]]
    menu: ClassVar[Object] = {}

    def __init__(
        self, kit: Kit, games: Sequence[GameT], terms: Terms, bots: Sequence[str], seed: int
    ) -> None:
        self.kit, self.games, self.terms, self.seed = kit, list(games), terms, seed
        self.bots = [name and word(name, kit.engine.bots, "bot") for name in bots]
        self.people = [seat for seat, name in enumerate(bots) if not name]
        self._told: list[list[Object]] = []

    @property
    def game(self) -> GameT:
        """The game as it stands."""
        return self.games[-1]

    @property
    def person(self) -> int:
        """Whose click it is: the first person who is to act, or failing that the first person."""
        if not self.people:
            raise BadInput("only bots are playing this game")
        return next((seat for seat in self.people if seat in self.game.to_act), self.people[0])

    @property
    def bot_due(self) -> int | None:
        """A bot that can act now."""
        return next((seat for seat in self.game.to_act if self.bots[seat]), None)

    def play(self, action: Any) -> None:
        """Apply an action."""
        self.games.append(self.game.apply(action))

    def attempt(self, action: Any) -> Object:
        """Play a person's action. If it is refused, say why."""
        try:
            self.play(action)
        except IllegalAction as error:
            reason = refusal_in(error).reason
            refusal = line(self.terms.say(reason), error.clause)
            return {"refusal": refusal, "names_cells": mentions(reason, Space)}
        return {}

    def advance(self, at_once: bool) -> None:
        """Let a bot act or, `at_once`, all bots until they have to wait."""
        for _ in range(MAX_STEPS if at_once else 1):
            if (seat := self.bot_due) is None:
                return
            # Chance depends on the step alone, so a game goes the same way after a reload.
            rng = Random(f"{self.seed} {len(self.games)}")
            self.play(self.kit.engine.bots[self.bots[seat]](self.game, seat, rng))

    def record(self) -> Object:
        """The game so far, with the players' names."""
        record = self.game.to_record()
        record["setup"]["players"] = list(self.terms.names)
        return record

    def history(self) -> list[Object]:
        """All that has happened. Each moment is put into words only once."""
        self._told += [told(game.events, self.terms) for game in self.games[len(self._told) :]]
        return [each for lines in self._told for each in lines]

    def scene(self, coordinates: bool) -> Object:
        """All that the page shows now. It holds nothing that anybody at the screen may not see."""
        over = self.game.is_over
        common = {"game": self.kit.name, "over": over, "bot_due": self.bot_due is not None}
        scene = common | {"rulings": self.game.rulings} | self.own_scene(coordinates)
        return scene | {"prompt": self.terms.say(self.game.events[-1])} if over else scene

    @abstractmethod
    def own_scene(self, coordinates: bool) -> Object:
        """The game's `picture`, `prompt`, `buttons`, `news` and `history`."""

    @abstractmethod
    def click(self, choice: Json) -> Object:
        """Act on the `choice` of a button or a cell. Returns what to add to the next scene."""

    def memory(self) -> Object:
        """The attributes that a record does not hold, and that have to outlive a reload."""
        return {}


def button(label: str, choice: Object, legal: bool = True, **more: Json) -> Object:
    """A button. One that is not `legal` can be pressed all the same, to learn why not."""
    return {"label": label, "choice": choice, "legal": legal, **more}
