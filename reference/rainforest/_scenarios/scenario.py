"""A `Scenario` describes a game for bots to play, and the checks to make on that game."""

import json
import tomllib
from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from importlib.resources import files

from attrs import Factory, frozen

from rainforest._engine.bots import MAX_STEPS
from rainforest._engine.ruleset import Seating
from rainforest._io.values import Object

CHOSEN_GAMES = "chosen_games.jsonl"
"""The file in a game's package that lists its chosen random games. `make scenarios` writes it."""


class Check(Enum):
    """What a case checks while the engine plays a scenario. The value is the case's title.

    Every case compares the engine's state with the reference's after each action.
    """

    STATE = "A game of {title}"
    ILLEGAL_ACTIONS = "Illegal actions at every stage of a game, which then goes on"
    LOOK_ALIKES = "Actions that look like legal ones"
    ILLEGAL_ACTIONS_AT_MOMENTS = "A game in which rare things happen together"
    VIEWS = "Twin games that differ in one thing"
    VIEWS_AFTER_REFUSALS = "Twin games with refusals"
    VIEWS_AT_EVERY_MOVE = "Twin games that are compared after every move"

    @property
    def needs_views(self) -> bool:
        """Return True if this check needs an engine that can report what each player sees."""
        return self in (Check.VIEWS, Check.VIEWS_AFTER_REFUSALS, Check.VIEWS_AT_EVERY_MOVE)


@frozen
class Scenario:
    """A recipe for one game: the same scenario and readings always give the same game.

    Attributes:
        title: What is special about the game, as a noun phrase.
        bots: The names of the bots, which are repeated to fill the seats. With no bots, the seed
            also chooses the first player, often lopsided components, and moves that make rare
            cases happen together.
        seating: The number of players and the variant. None means that any seating will do.
        seed: Decides the shuffle and every choice that the bots make.
        components: The tiles or cards to shuffle. None means the stand-in.
        options: Other arguments of `new_game`.
        rulings: The readings that the game needs.
        preferred_rulings: The readings to play if the engine under test has them.
        features: What else the engine under test has to declare in `hello`.
        reaches: The names of the rare cases that the game is meant to reach.
        max_actions: The game is left unfinished after this many actions.
        cases: The checks that the suite makes on this game, each with the id of its case, without
            the game's name. Users keep these ids in their files, so an id never changes.
        moments: The positions for `Check.ILLEGAL_ACTIONS_AT_MOMENTS`, by the actions before each.
    """

    title: str = ""
    bots: Sequence[str] = ()
    seating: Seating | None = None
    seed: int = 0
    components: object = None
    options: Mapping[str, object] = Factory(dict)
    rulings: Mapping[str, str] = Factory(dict)
    preferred_rulings: Mapping[str, str] = Factory(dict)
    features: Sequence[str] = ()
    reaches: Sequence[str] = ()
    max_actions: int = MAX_STEPS
    cases: Mapping[Check, str] = Factory(dict)
    moments: Collection[int] = ()

    @property
    def requires(self) -> dict[str, str | bool]:
        """Return the readings, the variant and the features that an engine needs for this game."""
        variant = self.seating.variant if self.seating else {}
        return {**self.rulings, **variant, **dict.fromkeys(self.features, True)}


def read_scenarios(
    package: str, components: Mapping[str, object]
) -> tuple[list[Scenario], list[Scenario]]:
    """Return a game's scenarios for the suite, and its scenarios for reaching rare cases.

    They are read from `scenarios.toml` and `CHOSEN_GAMES` in the game's package. There, a seating
    is written as `players` and `variant`, and `components` is a key of the mapping given here.
    """

    def scenario(entry: Object) -> Scenario:
        given = dict(entry)
        if "players" in given:
            given["seating"] = Seating(given.pop("players"), given.pop("variant", {}))
        if "components" in given:
            given["components"] = components[given["components"]]
        cases = {Check[check.upper()]: id for check, id in given.pop("cases", {}).items()}
        if "id" in given:
            cases[Check.ILLEGAL_ACTIONS_AT_MOMENTS] = given.pop("id")
        return Scenario(cases=cases, **given)

    written = tomllib.loads((files(package) / "scenarios.toml").read_text("utf-8"))
    chosen = map(json.loads, (files(package) / CHOSEN_GAMES).read_text("utf-8").splitlines())
    suite = [*written["suite"], *chosen]
    return list(map(scenario, suite)), list(map(scenario, written["rare_cases"]))
