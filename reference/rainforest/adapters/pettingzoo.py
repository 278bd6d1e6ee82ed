"""Both games for PettingZoo. The agents are `player_0`, `player_1`, and so on."""

from typing import Any

from rainforest.adapters._extras import require_extra

require_extra("pettingzoo", "pettingzoo")

from rainforest._games import GAMES  # noqa: E402
from rainforest._io.values import word  # noqa: E402
from rainforest.adapters._zoo_envs import AllAtOnce, InTurn, TurnByTurn  # noqa: E402

__all__ = ["AllAtOnce", "TurnByTurn", "env", "parallel_env"]


def env(game: str, *, render_mode: str | None = None, **options: Any) -> TurnByTurn:
    """An environment in which agents act one at a time (PettingZoo's AEC API).

    Args:
        game: `costa-rica` or `tropico`.
        render_mode: `ansi` for `render()` to return text, or `human` to print it at every step.
        **options: `players`, `rulings` and `components`, as for `new_game`. Costa Rica also has
            `first` and `two_colors`, and Tropico has `max_questions`.
    """
    encoding = GAMES[word(game, GAMES, "game")].encoding(**options)
    return TurnByTurn(InTurn(encoding, render_mode))


def parallel_env(game: str, *, render_mode: str | None = None, **options: Any) -> AllAtOnce:
    """An environment of Tropico in which all agents answer at once. It takes what `env` takes."""
    encoder = GAMES[word(game, GAMES, "game")].encoding
    if not encoder.simultaneous:
        raise ValueError(f"the players of {game} take turns, so use env, not parallel_env")
    return AllAtOnce(encoder(**options), render_mode)
