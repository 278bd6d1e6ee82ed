"""Hypothesis strategies for games, their components and their actions."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any, SupportsIndex, TypeVar

from hypothesis import strategies as st

from rainforest._engine.arguments import require
from rainforest._engine.game import Game, refusal_of
from rainforest._games import SUITE_PLUGINS
from rainforest._io.values import word
from rainforest.strategies._play import played, reaching
from rainforest.strategies._setups import narrowed

__all__ = ["components", "games", "illegal_actions", "legal_actions"]

ActionT = TypeVar("ActionT")

_ROUNDS_OF_PROBES = 3


def games(
    game: str,
    *,
    players: SupportsIndex | Collection[int] | None = None,
    rulings: Mapping[str, str | Collection[str]] | None = None,
    two_colors: bool | None = None,
    components: object = None,
    over: bool | None = None,
    rare_case: str | None = None,
) -> st.SearchStrategy[Game]:
    """Games that legal play has led to, at any moment from the start to the end.

    They shrink toward few actions, few players and the default readings.

    Args:
        game: `"costa-rica"` or `"tropico"`.
        players: A number of players, or several to choose from.
        rulings: For some rulings, a reading or several to choose from. The others take any.
        two_colors: Only Costa Rica's variant, or never.
        components: A box to shuffle, or a strategy for one. Without it you get the stand-in,
            unless a rare case needs a lopsided box.
        over: Only finished games, or never.
        rare_case: Only games whose last action brought about this case, such as
            `"a stolen corner"`. Bots search for it, so these shrink only in their setup.

    Raises:
        BadInput: If a name is unknown, or no game fits all that is asked.
    """
    plugin = SUITE_PLUGINS[word(game, SUITE_PLUGINS, "game")]
    if over is not None:
        require("over", over, bool)
    variants = {} if two_colors is None else {"two_colors": two_colors}
    setups = narrowed(plugin, players, rulings or {}, variants, components)
    return played(setups, over) if rare_case is None else reaching(setups, rare_case, over)


def components(game: str) -> st.SearchStrategy[Any]:
    """Boxes that the rules allow, for `new_game(components=...)`: the stand-in, or lopsided ones.

    Costa Rica's are tuples of 72 tiles. Tropico's are decks, in words and ranges of their own.
    """
    return SUITE_PLUGINS[word(game, SUITE_PLUGINS, "game")].generator.components_strategy()


def _checked(game: Game[ActionT, Any]) -> Game[ActionT, Any]:
    if not isinstance(game, Game):
        raise TypeError(f"expected a game, such as one drawn from games(), not {game!r}")
    return game


def legal_actions(
    game: Game[ActionT, Any], player: SupportsIndex | None = None
) -> st.SearchStrategy[ActionT]:
    """The actions that a game allows, of this player or of any. There are none once it is over."""
    actions = _checked(game).legal_actions(player)
    return st.sampled_from(actions) if actions else st.nothing()


def illegal_actions(game: Game[ActionT, Any]) -> st.SearchStrategy[ActionT]:
    """Well-formed actions that a game refuses: near misses, and recent actions made again."""
    plugin, rng = SUITE_PLUGINS[_checked(game).to_position()["game"]], Random(0)
    near = [action for _ in range(_ROUNDS_OF_PROBES) for _, action in plugin.near_misses(game, rng)]
    candidates: dict[Any, None] = dict.fromkeys([*near, *game.actions[-game.players :]])
    return st.sampled_from([action for action in candidates if refusal_of(game, action)])
