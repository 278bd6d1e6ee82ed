"""A Costa Rica game as parts that can be dropped one by one, and a game made of those left."""

from collections.abc import Sequence

from attrs import evolve

from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, Take


def outline(games: Sequence[Game], actions: Sequence[Action]) -> list[list[Action]]:
    """Each flip, with the passes and the take that follow it."""
    parts: list[list[Action]] = []
    for action in actions:
        if isinstance(action, Reveal):
            parts.append([])
        parts[-1].append(action)
    return parts


def _nearest(game: Game, wish: Action) -> Action | None:
    """The legal action that does what was wished, whoever's turn it now is."""
    fitting = [action for action in game.legal_actions() if type(action) is type(wish)]
    if isinstance(wish, Reveal):
        # Another tile often does as well, and then the path that led to this one can go.
        flips = [action for action in fitting if isinstance(action, Reveal)]
        return min(flips, key=lambda f: (f.at != wish.at, f.group != wish.group), default=None)
    return wish if wish in fitting else next(iter(fitting), None)


def rebuild(
    first: Game, players: int, parts: Sequence[Sequence[Action]]
) -> tuple[Game, list[Action]]:
    """Play what can still be played of the parts, on the same deal."""
    setup = first._state.setup
    game = opening = Game(*start(evolve(setup, players=players, first=setup.first % players)))
    played: list[Action] = []
    for wish in (action for part in parts for action in part):
        # Before a flip, settle any open offer: pass to go on along the path, or take to start anew.
        while isinstance(wish, Reveal) and (current := game._state.round) and current.waiting:
            goes_on = current.group.number == wish.group and not current.forced
            played.append(_nearest(game, Pass(0) if goes_on else Take(0, 0)) or wish)
            game = game.apply(played[-1])
        if action := _nearest(game, wish):
            played.append(action)
            game = game.apply(action)
    return opening, played
