"""The `Controller`, which runs a game for people at one screen and for bots, and its helpers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import ClassVar, Generic

from attrs import evolve

from rainforest._engine.bots import MAX_STEPS
from rainforest._engine.ruleset import ActionT, GameT
from rainforest._engine.terms import PlayersFormatter, Terms
from rainforest._io.errors import BadInput, IllegalAction, refusal_in
from rainforest._io.values import Json, Object, integer, shown, word
from rainforest._plugin import GamePlugin
from rainforest_spec.clause import CLAUSES, Event

MAX_COUNT = 99
"""The largest number that a field of the score pad accepts."""


class BadField(BadInput):
    """The text that was typed into a form cannot be used. `field` is the name of its input."""

    def __init__(self, cause: str, field: str, place: str = "") -> None:
        super().__init__(cause, place=place)
        self.field = field


class Controller(ABC, Generic[GameT, ActionT]):
    """Turns clicks into a game's actions, moves the bots, and describes what the page shows.

    A controller applies no rule itself: the engine accepts or refuses each action.

    Attributes:
        plugin: The game that a subclass is for.
        default_bot: The bot that the form for a new game suggests.
        scoring_rulings: The names of the rulings that the score pad asks about.
        commands: The requests from the page that only this game answers.
        menu: Anything else that the page's forms need from this game.
        games: The game at the start and after each move.
        bots: For each seat, the name of its bot, or "" for a person.
    """

    plugin: GamePlugin[GameT, ActionT]
    default_bot: ClassVar[str]
    scoring_rulings: ClassVar[tuple[str, ...]]
    commands: ClassVar[Mapping[str, Callable[..., Object]]]
    menu: ClassVar[Object] = {}

    def __init__(self, start: GameT, actions: Sequence[ActionT], seed: int) -> None:
        self.seed = seed
        self.games = list(accumulate(actions, lambda game, each: game.apply(each), initial=start))
        self.bots = [""] * start.players
        self.formatter = with_names(self.plugin.formatter, [""] * start.players)
        self._history: list[list[Object]] = []

    def set_players(self, names: Sequence[str], bots: Sequence[str]) -> None:
        """Set each seat's name and bot. A blank name gives the seat its default name."""
        if not len(names) == len(bots) == self.game.players:
            raise BadInput(f"expected a name and a bot for each of {self.game.players} players")
        formatter = with_names(self.plugin.formatter, names)
        self.bots = [name and word(name, self.plugin.rules.bots, "bot") for name in bots]
        self.formatter = evolve(formatter, coordinates=self.formatter.coordinates)
        self._history = []

    def show_coordinates(self, wanted: bool) -> None:
        """Turn the cells' coordinates on or off, both on the board and in sentences."""
        if wanted != self.formatter.coordinates:
            self.formatter = evolve(self.formatter, coordinates=wanted)
            self._history = []

    @property
    def game(self) -> GameT:
        """The game after the latest move."""
        return self.games[-1]

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, name in enumerate(self.bots) if not name]

    @property
    def person(self) -> int:
        """The seat that a click counts for: the first person to act, or else the first person."""
        if not self.people:
            raise BadInput("only bots are playing this game")
        return next((seat for seat in self.people if seat in self.game.to_act), self.people[0])

    @property
    def bot_due(self) -> int | None:
        """The seat of a bot that can act now, or None if no bot can."""
        return next((seat for seat in self.game.to_act if self.bots[seat]), None)

    @property
    def has_ended(self) -> bool:
        """True if the game is over and the people at the screen may know it."""
        return self.game.is_over

    def play(self, action: ActionT) -> None:
        """Apply an action to the game. Raise `IllegalAction` if the rules forbid it."""
        self.games.append(self.game.apply(action))

    def try_action(self, action: ActionT) -> Object:
        """Apply an action and return {}. If it is illegal, return `{"refusal": why}` instead."""
        try:
            self.play(action)
        except IllegalAction as error:
            clause = CLAUSES[error.clause].under(self.game.rulings)
            refusal = sentence(self.formatter.say(refusal_in(error).reason), clause.id)
            rule = clause.rule.replace("`", "")
            return {"refusal": refusal | {"rule": rule, "status": clause.status.value}}
        return {}

    def move_bots(self, at_once: bool) -> None:
        """Make one bot move or, with `at_once`, make bot moves until a person has to act."""
        for _ in range(MAX_STEPS if at_once else 1):
            if (seat := self.bot_due) is None:
                return
            # Chance depends on the step alone, so a game goes the same way after a reload.
            rng = Random(f"{self.seed} {len(self.games)}")
            self.play(self.plugin.rules.bots[self.bots[seat]](self.game, seat, rng))

    def _last_move_by_a_person(self) -> int | None:
        """Return the index of the last action that a person made, or None if there is none."""
        moves = reversed(list(enumerate(self.game.actions)))
        return next((index for index, action in moves if not self.bots[action.player]), None)

    def undo(self) -> str:
        """Take back a person's last move and the bots' replies. Return a sentence that says so."""
        if (index := self._last_move_by_a_person()) is None:
            raise BadInput("there is no move to take back")
        return self.rewind(index)

    def rewind(self, index: int) -> str:
        """Take back the action at `index` and all later ones. Return a sentence that says so."""
        name = self.formatter.names[self.game.actions[index].player]
        del self.games[index + 1 :], self._history[index + 1 :]
        return f"{name}'s move is taken back."

    def history(self) -> list[Object]:
        """Return a dict with `text` and `clause` for every event of the game so far."""
        new = self.games[len(self._history) :]
        self._history += [event_sentences(game.events, self.formatter) for game in new]
        return [each for sentences in self._history for each in sentences]

    def state(self) -> Object:
        """Return what the browser stores: a snapshot of the game, its title and whether it ended.

        Snapshots stay in users' browsers, so every later version has to read these fields.
        """
        record = self.game.to_record()
        record["setup"]["players"] = list(self.formatter.names)
        return {
            "game": {
                "record": record,
                "bots": self.bots,
                "seed": self.seed,
                "memory": self.stage(),
            },
            "title": f"{self.plugin.rules.title}: {', '.join(self.formatter.names)}",
            "over": self.has_ended,
        }

    def screen(self) -> Object:
        """Return the JSON from which the page draws the game. It reveals no hidden information."""
        screen = {
            "game": self.plugin.rules.name,
            "names": self.formatter.names,
            "bots": self.bots,
            "rulings": self.game.rulings,
            "over": self.has_ended,
            "bot_due": self.bot_due is not None,
            "can_undo": self._last_move_by_a_person() is not None,
            **self.game_screen(),
        }
        if self.has_ended:
            # A position that was already over has no event that gives the result.
            events = self.game.events
            screen["prompt"] = self.formatter.say(events[-1]) if events else "The game is over."
        return screen

    @abstractmethod
    def game_screen(self) -> Object:
        """Return the game-specific JSON that the page draws.

        It has `picture`, `prompt`, `buttons`, `history` and `news`, with the newest news last.
        """

    @abstractmethod
    def click(self, choice: Json) -> Object:
        """Handle a click on a button or cell, and return JSON to merge into the next screen.

        `choice` is the data that the page holds for what was clicked.
        """

    def stage(self) -> Object:
        """Return display state to save beside the record, such as whether cards are shown.

        The base class has none, and returns {}.
        """
        return {}

    def restore_stage(self, stage: Object) -> None:
        """Restore the display state that `stage` returned. The base class does nothing."""


def button(label: str, choice: Object, legal: bool = True, **more: Json) -> Object:
    """Return a button's JSON for the page, which sends `choice` back when it is pressed.

    A button that is not `legal` can be pressed too, to learn why not.
    """
    return {"label": label, "choice": choice, "legal": legal, **more}


def sentence(text: str, clause: str) -> Object:
    """Return the JSON of a sentence that the page shows with a link to a clause."""
    return {"text": text, "clause": clause}


def event_sentences(events: Iterable[Event], terms: Terms) -> list[Object]:
    """Return a dict for each event, with its `text` and the `clause` that caused it."""
    return [sentence(terms.say(event), event.clause) for event in events]


def with_names(default: PlayersFormatter, names: Sequence[str]) -> PlayersFormatter:
    """Return a formatter that uses the typed names. A blank name keeps its seat's default.

    Raises:
        BadField: If two names are the same.
    """
    typed = [name.strip() for name in names]
    pairs = zip(typed, default.names[: len(typed)], strict=True)
    formatter = evolve(default, names=tuple(name or usual for name, usual in pairs))
    for seat, name in enumerate(formatter.names):
        if (first := formatter.names.index(name)) != seat:
            at_fault = seat if typed[seat] else first
            raise BadField(f"two players are called {shown(name)}", f"name-{at_fault}")
    return formatter


def read_count(value: Json, field: str, label: str) -> int:
    """Return a count typed into the score calculator, which must be from 0 to `MAX_COUNT`.

    Otherwise raise `BadField` for the form input named `field`, which the user knows as `label`.
    """
    if not isinstance(value, int | float) or value not in range(MAX_COUNT + 1):
        cause = f"expected a whole number from 0 to {MAX_COUNT}, found {shown(value)}"
        raise BadField(cause, field, place=label)
    return integer(value)
