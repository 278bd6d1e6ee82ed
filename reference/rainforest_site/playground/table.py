"""A game being played on the page, by people at one screen and by bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve

from rainforest._engine.bots import MAX_STEPS
from rainforest._engine.game import AnyGame
from rainforest._io.errors import BadInput, IllegalAction, refusal_in
from rainforest._io.values import Json, Object, word
from rainforest._plugin import GamePlugin
from rainforest_site.playground.telling import formatter_of, line, told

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

    def __init__(self, plugin: GamePlugin, start: GameT, actions: Sequence[Any], seed: int) -> None:
        self.plugin, self.seed = plugin, seed
        self.games = list(accumulate(actions, lambda game, each: game.apply(each), initial=start))
        self.bots = [""] * start.players
        self.formatter = plugin.formatter.named([""] * start.players)
        self._told: list[list[Object]] = []

    def seat(self, names: Sequence[str], bots: Sequence[str]) -> None:
        """Say who plays, at the start or later. A blank name stands for the seat's own."""
        if not len(names) == len(bots) == self.game.players:
            raise BadInput(f"expected a name and a bot for each of {self.game.players} players")
        formatter = formatter_of(self.plugin.formatter, names)
        self.bots = [name and word(name, self.plugin.rules.bots, "bot") for name in bots]
        self.formatter = evolve(formatter, coordinates=self.formatter.coordinates)
        self._told = []

    def show_coordinates(self, wanted: bool) -> None:
        """Label the board's cells and name them in every sentence, or do neither."""
        if wanted != self.formatter.coordinates:
            self.formatter = evolve(self.formatter, coordinates=wanted)
            self._told = []

    @property
    def game(self) -> GameT:
        """The game as it stands."""
        return self.games[-1]

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, name in enumerate(self.bots) if not name]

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

    @property
    def has_ended(self) -> bool:
        """Whether the people at the screen know that the game is over."""
        return self.game.is_over

    def play(self, action: Any) -> None:
        """Apply an action."""
        self.games.append(self.game.apply(action))

    def attempt(self, action: Any) -> Object:
        """Play a person's action. If it is refused, say why."""
        try:
            self.play(action)
        except IllegalAction as error:
            return {"refusal": line(self.formatter.say(refusal_in(error).reason), error.clause)}
        return {}

    def advance(self, at_once: bool) -> None:
        """Let a bot act or, `at_once`, all bots until they have to wait."""
        for _ in range(MAX_STEPS if at_once else 1):
            if (seat := self.bot_due) is None:
                return
            # Chance depends on the step alone, so a game goes the same way after a reload.
            rng = Random(f"{self.seed} {len(self.games)}")
            self.play(self.plugin.rules.bots[self.bots[seat]](self.game, seat, rng))

    def last_choice(self) -> int | None:
        """The index in `games` of the last moment at which a person acted."""
        moves = reversed(list(enumerate(self.game.actions)))
        return next((index for index, action in moves if not self.bots[action.player]), None)

    def undo(self) -> str:
        """Take back the last move that a person made, with the bots' replies, and say so."""
        if (index := self.last_choice()) is None:
            raise BadInput("there is no move to take back")
        return self.go_back(index)

    def go_back(self, index: int) -> str:
        """Return to a moment at which a person acted, and say so."""
        name = self.formatter.names[self.game.actions[index].player]
        del self.games[index + 1 :], self._told[index + 1 :]
        return f"{name}'s move is taken back."

    def record(self) -> Object:
        """The game so far, with the players' names."""
        record = self.game.to_record()
        record["setup"]["players"] = list(self.formatter.names)
        return record

    def history(self) -> list[Object]:
        """All that has happened. Each moment is put into words only once."""
        self._told += [told(game.events, self.formatter) for game in self.games[len(self._told) :]]
        return [each for lines in self._told for each in lines]

    def scene(self) -> Object:
        """All that the page shows now. It holds nothing that anybody at the screen may not see."""
        scene = {
            "game": self.plugin.rules.name,
            "names": self.formatter.names,
            "bots": self.bots,
            "rulings": self.game.rulings,
            "over": self.has_ended,
            "bot_due": self.bot_due is not None,
            "can_undo": self.last_choice() is not None,
            **self.own_scene(),
        }
        return scene | {"prompt": self._result()} if self.has_ended else scene

    def _result(self) -> str:
        # A position that was already over has no events to tell of it.
        return self.formatter.say(self.game.events[-1]) if self.game.events else "The game is over."

    @abstractmethod
    def own_scene(self) -> Object:
        """The game's `picture`, `prompt`, `buttons`, `history` and `news`, the newest last."""

    @abstractmethod
    def click(self, choice: Json) -> Object:
        """Act on the `choice` of a button or a cell. Returns what to add to the next scene."""

    def memory(self) -> Object:
        """What a record does not hold, and has to outlive a reload."""
        return {}

    def recall(self, memory: Object) -> None:
        """Go on from a `memory`, which may be an earlier release's."""


def button(label: str, choice: Object, legal: bool = True, **more: Json) -> Object:
    """A button. One that is not `legal` can be pressed all the same, to learn why not."""
    return {"label": label, "choice": choice, "legal": legal, **more}
