"""This module has Hypothesis strategies for games, their components and their actions."""

from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Any, Literal, SupportsIndex, TypeVar, overload

from attrs import evolve
from hypothesis import assume
from hypothesis import strategies as st

from rainforest import costa_rica, tropico
from rainforest._engine.arguments import require
from rainforest._engine.game import Game, refusal_of
from rainforest._games import GAMES, plugin_named
from rainforest._records.judge import game_from_record
from rainforest._scenarios.play import Playthrough, play_scenario
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.scenario import Scenario
from rainforest.strategies._setups import scenarios, setups_that_fit
from rainforest_spec.wording import quoted

__all__ = ["components", "games", "illegal_actions", "legal_actions", "replay"]

ActionT = TypeVar("ActionT")

_LONGEST_GAME = 600
_ROUNDS_OF_NEAR_MISSES = 3
_STOP, _LAST_OWN_PICK, _LAST_PICK = 0, 6, 120
"""Each action costs one number, so Hypothesis's shortest example is the shortest game. The lowest
number stops the game, the next few name a legal action, and the rest leave the choice to a bot."""

_Players = SupportsIndex | Collection[int] | None
_Rulings = Mapping[str, str | Collection[str]] | None


@overload
def games(
    game: Literal["costa-rica"],
    *,
    players: _Players = None,
    rulings: _Rulings = None,
    two_colors: bool | None = None,
    components: object = None,
    over: bool | None = None,
    rare_case: str | None = None,
) -> st.SearchStrategy[costa_rica.Game]: ...
@overload
def games(
    game: Literal["tropico"],
    *,
    players: _Players = None,
    rulings: _Rulings = None,
    two_colors: bool | None = None,
    components: object = None,
    over: bool | None = None,
    rare_case: str | None = None,
) -> st.SearchStrategy[tropico.Game]: ...
@overload
def games(
    game: str,
    *,
    players: _Players = None,
    rulings: _Rulings = None,
    two_colors: bool | None = None,
    components: object = None,
    over: bool | None = None,
    rare_case: str | None = None,
) -> st.SearchStrategy[Game]: ...
def games(
    game: str,
    *,
    players: _Players = None,
    rulings: _Rulings = None,
    two_colors: bool | None = None,
    components: object = None,
    over: bool | None = None,
    rare_case: str | None = None,
) -> st.SearchStrategy[Game]:
    """Generate games that legal play has led to, at any moment from the start to the end.

    A game shrinks toward few actions, few players and the default readings. Hypothesis prints a
    failing game as a call of `replay`, which you can paste into `@example`.

    Args:
        game: `"costa-rica"` or `"tropico"`.
        players: A number of players, or several numbers to choose from.
        rulings: For some rulings, a reading or several to choose from. Other rulings take any.
        two_colors: True for only Costa Rica's two-colour variant, and False for never.
        components: The tiles or cards to shuffle, or a strategy for them. The default is the
            stand-in, except where a rare case needs other components.
        over: True for only finished games, and False for only unfinished games.
        rare_case: Only games whose last action brought about this case, such as
            `"a stolen corner"`. Bots search for the case, so only the setup shrinks.

    Raises:
        BadInput: If a name is unknown, or no game fits all the arguments.
    """
    plugin = plugin_named(game)
    if over is not None:
        require("over", over, bool)
    variants = {} if two_colors is None else {"two_colors": two_colors}
    setups = setups_that_fit(plugin, players, rulings or {}, variants)
    if rare_case is None:
        found = _games_move_by_move(plugin, scenarios(setups, components), over)
    else:
        suited = setups.suited_to(rare_case)
        found = scenarios(suited, components).map(
            lambda first: suited.find_rare_case(
                rare_case, first, lambda g: over in (None, g.is_over)
            )
        )
    return found.flatmap(_as_a_call_of_replay)


def replay(
    game: str,
    *,
    actions: Iterable[Mapping[str, Any]] = (),
    start: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game:
    """Return the game that these actions lead to. Hypothesis prints a game as a call of `replay`.

    Args:
        game: `"costa-rica"` or `"tropico"`.
        actions: The actions, in the JSON form that records use.
        start: A record with no steps, for a deal that no seed gives.
        options: Without `start`, the arguments of the game's `new_game`.
    """
    plugin = plugin_named(game)
    if start is not None and options:
        raise TypeError(f"a start has its own setup, so it does not go with {', '.join(options)}")
    record = plugin.rules.new_game(**options).to_record() if start is None else start
    steps = [{"action": action} for action in actions]
    replayed: Game = game_from_record(plugin.records, {**record, "steps": steps})
    return replayed


def components(game: str) -> st.SearchStrategy[Any]:
    """Return a strategy for legal values of `new_game(components=...)` in the named game.

    It gives our made-up default set, or uneven mixes. Costa Rica's values are tuples of 72 tiles.
    Tropico's are decks, which may have other animals, colours and ranges.
    """
    return plugin_named(game).generator.components_strategy()


def legal_actions(
    game: Game[ActionT, Any], player: SupportsIndex | None = None
) -> st.SearchStrategy[ActionT]:
    """Return a strategy for the legal actions of `player`, or of everybody if that is None.

    The strategy is empty if there is no such action, as when the game is over.
    """
    actions = _required_game(game).legal_actions(player)
    return st.sampled_from(actions) if actions else st.nothing()


def illegal_actions(game: Game[ActionT, Any]) -> st.SearchStrategy[ActionT]:
    """Return a strategy for well-formed actions that the game refuses in this position.

    They are slight changes to legal actions, and repeats of recent actions.
    """
    plugin, rng = GAMES[_required_game(game)._name], Random(0)  # noqa: SLF001
    near = [a for _ in range(_ROUNDS_OF_NEAR_MISSES) for _, a in plugin.near_misses(game, rng)]
    candidates: dict[Any, None] = dict.fromkeys([*near, *game.actions[-game.players :]])
    return st.sampled_from([action for action in candidates if refusal_of(game, action)])


def _required_game(game: Game[ActionT, Any]) -> Game[ActionT, Any]:
    """Return the argument, or raise `TypeError` if it is not a game."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a game, such as one drawn from games(), not {quoted(game)}")
    return game


@st.composite
def _games_move_by_move(
    draw: st.DrawFn, plugin: SuitePlugin, starts: st.SearchStrategy[Scenario], over: bool | None
) -> Playthrough:
    """Draw a setup from `starts` and then each action, until Hypothesis stops or the game ends."""
    scenario = draw(starts)
    positions = list(play_scenario(plugin, evolve(scenario, max_actions=0)).positions)
    picks, rng = st.integers(_STOP + 1 if over else _STOP, _LAST_PICK), Random(scenario.seed)
    while len(positions) <= _LONGEST_GAME and not (game := positions[-1]).is_over:
        if (pick := draw(picks)) == _STOP:
            break
        if pick <= _LAST_OWN_PICK:
            action = game.legal_actions()[(pick - 1) % len(game.legal_actions())]
        else:
            seat = rng.choice(game.to_act)
            action = plugin.generator.bots[scenario.bots[seat % len(scenario.bots)]](
                game, seat, rng
            )
        if (after := game.apply(action)).is_over and over is False:
            break
        positions.append(after)
    assume(positions[-1].is_over or not over)
    return Playthrough(plugin, scenario, positions)


def _printed_as_replay(game: str, **arguments: Any) -> Game:
    """Return `replay(game, **arguments)`. Hypothesis prints this call as `strategies.replay`."""
    return replay(game, **arguments)


_printed_as_replay.__name__ = "strategies.replay"  # Hypothesis prints a call under this name.


def _as_a_call_of_replay(played: Playthrough) -> st.SearchStrategy[Game]:
    """Return a strategy that gives only this game, and prints as a runnable `replay` call."""
    rules, scenario, start = played.plugin.rules, played.scenario, played.positions[0]
    arguments: dict[str, object]
    if scenario.seating and scenario.bots and scenario.components is None:
        players, variant = scenario.seating
        other_readings = {n: r for n, r in start.rulings.items() if r != rules.rulings[n].default}
        arguments = {"players": players, "seed": scenario.seed, **variant, **scenario.options}
        arguments |= {"rulings": other_readings} if other_readings else {}
    else:
        arguments = {"start": start.to_record()}
    arguments["actions"] = list(map(rules.to_json, played.actions))
    keywords = {name: st.just(value) for name, value in arguments.items()}
    return st.builds(_printed_as_replay, st.just(rules.name), **keywords)
