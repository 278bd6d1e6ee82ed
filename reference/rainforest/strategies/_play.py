"""Playing a game on from its setup, as Hypothesis chooses or as a rare case needs."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import evolve
from hypothesis import assume
from hypothesis import strategies as st

from rainforest._engine.bots import play_out
from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import Bot
from rainforest._io.errors import BadInput
from rainforest._io.values import word
from rainforest._records.plugin import RareCase
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Scenario
from rainforest.strategies._setups import Choice, Setups

LONGEST_GAME = 600

_STOP, _LAST_OWN_PICK, _LAST_PICK = 0, 6, 120
"""Each action costs one number, so Hypothesis's shortest example is the shortest game. The lowest
stops the game, the next few name a legal action, and the rest leave the choice to a bot."""

_MOST_TRIES = 1000
_TRIES_AS_DRAWN = 3


def tables(plugin: SuitePlugin) -> st.SearchStrategy[Sequence[str]]:
    """Names of bots to share out among the seats. One for all is what reaches the extremes."""
    # The other tempers are for the suite's longest games, which would seldom end here.
    aimed = [temper for aim in plugin.rare_case_scenarios for temper in aim.bots]
    tempers = st.sampled_from(list(dict.fromkeys([*plugin.rules.bots, *aimed])))
    return st.lists(tempers, min_size=1, max_size=1) | st.lists(tempers, min_size=2, max_size=3)


def seated(plugin: SuitePlugin, tempers: Sequence[str], players: int) -> list[Bot]:
    """A bot for each seat."""
    return [plugin.generator.bots[tempers[seat % len(tempers)]] for seat in range(players)]


def bot_action(game: AnyGame, seats: Sequence[Bot], rng: Random) -> Any:
    """What one of the bots that are to act does."""
    player = rng.choice(game.to_act)
    return seats[player](game, player, rng)


@st.composite
def played(draw: st.DrawFn, setups: Setups, over: bool | None) -> AnyGame:
    """A game at any moment."""
    choice = draw(setups.choices())
    game, rng = choice.start(setups.plugin), Random(choice.seed)
    seats = seated(setups.plugin, draw(tables(setups.plugin)), game.players)
    picks = st.integers(_STOP + 1 if over else _STOP, _LAST_PICK)
    for _ in range(LONGEST_GAME):
        if game.is_over or (pick := draw(picks)) == _STOP:
            break
        legal = game.legal_actions()
        own = pick <= _LAST_OWN_PICK
        after = game.apply(legal[(pick - 1) % len(legal)] if own else bot_action(game, seats, rng))
        if after.is_over and over is False:
            break
        game = after
    assume(game.is_over or not over)
    return game


def reaching(setups: Setups, name: str, over: bool | None) -> st.SearchStrategy[AnyGame]:
    """A game at the moment of a rare case."""
    plugin = setups.plugin
    cases = {case.name: case for case in plugin.coverage.rare_cases}
    case = cases[word(name, cases, "rare case")]
    aim = next(aim for aim in plugin.rare_case_scenarios if case.name in aim.reaches)
    for ruling, reading in aim.rulings.items():
        if reading in setups.readings[ruling]:
            setups = evolve(setups, readings={**setups.readings, ruling: [reading]})
    if aim.seating and aim.seating in setups.seatings:
        setups = evolve(setups, seatings=[aim.seating])
    return setups.choices().map(lambda choice: _search(setups, choice, aim, case, over))


def _search(
    setups: Setups, choice: Choice, aim: Scenario, case: RareCase, over: bool | None
) -> AnyGame:
    """Let the aim's bots play game after game, until the case comes up."""
    plugin, rng = setups.plugin, Random(choice.seed)
    if choice.box is None:
        choice = evolve(choice, box=aim.components)
    for tries in range(_MOST_TRIES):
        start = choice.start(plugin)
        for _, game in play_out(start, seated(plugin, aim.bots, start.players), rng, LONGEST_GAME):
            if over in (None, game.is_over) and case.is_in(game):
                return game
        choice = evolve(choice, seed=rng.getrandbits(32))
        if tries >= _TRIES_AS_DRAWN:
            # The case may be out of reach with the players or the readings that were drawn.
            readings = {name: rng.choice(some) for name, some in setups.readings.items()}
            choice = evolve(choice, seating=rng.choice(setups.seatings), readings=readings)
    raise BadInput(
        f'"{case.name}" is in none of {_MOST_TRIES} games; the other arguments may rule it out',
        place="rare_case",
    )
