"""This module splits a game of Costa Rica into parts for the shrinker, and rebuilds a game."""

from collections.abc import Sequence

from attrs import evolve

from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, Take


def split_into_parts(games: Sequence[Game]) -> list[list[Action]]:
    """Return the last game's actions as lists, each a flip with the passes and take after it."""
    parts: list[list[Action]] = []
    for action in games[-1].actions:
        if isinstance(action, Reveal):
            parts.append([])
        parts[-1].append(action)
    return parts


def _most_similar(game: Game, original: Action) -> Action | None:
    """Return the legal action that is most like `original`, whoever's turn it now is, or None."""
    fitting = [action for action in game.legal_actions() if type(action) is type(original)]
    if isinstance(original, Reveal):
        # Another tile often does as well, and then the path that led to this one can go.
        flips = [action for action in fitting if isinstance(action, Reveal)]
        return min(
            flips, key=lambda f: (f.at != original.at, f.group != original.group), default=None
        )
    return original if original in fitting else next(iter(fitting), None)


def rebuild(
    first: Game, players: int, parts: Sequence[Sequence[Action]]
) -> tuple[Game, list[Action]]:
    """Return the start and the actions of a game that replays `parts` on the deal of `first`.

    Each part is a flip with the passes and the take after it. The new game has this many `players`.
    An action that is no longer legal becomes the most similar legal one, or is left out.
    """
    setup = first._state.setup
    game = opening = Game(*start(evolve(setup, players=players, first=setup.first % players)))
    played: list[Action] = []
    for original in (action for part in parts for action in part):
        # Before a flip, settle any open offer: pass to go on along the path, or take to start anew.
        while isinstance(original, Reveal) and (current := game._state.round) and current.waiting:
            goes_on = current.group.number == original.group and not current.forced
            played.append(_most_similar(game, Pass(0) if goes_on else Take(0, 0)) or original)
            game = game.apply(played[-1])
        if action := _most_similar(game, original):
            played.append(action)
            game = game.apply(action)
    return opening, played
