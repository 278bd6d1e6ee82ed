"""Experiments that tell a wrong haul from wrong scoring, when an engine does not report its piles.

A game's first rounds are played again and the rest as plainly as can be, with animals that are easy
to score. The fewest rounds that make the scores go wrong end with the one that is at fault.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import cycle

from attrs import evolve

from rainforest._records.diagnosis import Examinee, Finding, Inconclusive, Mismatch, signs_shown
from rainforest.costa_rica._diagnosis.scores import WrongScore
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Action, Cell, Reveal, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Phrase

# One species is left out, so that there is never a set.
_SINGLES = [Tile(terrain, (name,)) for terrain, names in HABITATS.items() for name in names][:-1]


def is_obscure(mismatch: Mismatch) -> bool:
    """Whether the scores are wrong, and the state leaves open if the piles are."""
    wrong = set(mismatch.wrong) - {"winners"}
    if not mismatch.action or wrong != {"scores"} or "animals" in mismatch.found:
        return False
    return not WrongScore.as_before_last_round.holds(WrongScore(mismatch))


def _plain_game(played: Game, singles: Sequence[Tile]) -> tuple[Game, list[Action]]:
    """The same rounds, and then one tile a round, taken at once. Each pile is evenly mixed."""
    setup, actions = played._state.setup, list(played.actions)
    flipped = {action.at for action in actions if isinstance(action, Reveal)}
    tiles = {
        at: evolve(singles[0], threat=tile.threat and at in flipped)
        for at, tile in setup.tiles.items()
    }
    game, path, step = Game(*start(evolve(setup, tiles=dict(tiles)))), list[Cell](), 0
    faces: dict[int, cycle[Tile]] = defaultdict(lambda: cycle(singles))
    while not game.is_over:
        if step == len(actions):
            actions.append(game.legal_actions()[0])
        action, step = actions[step], step + 1
        game = game.apply(action)
        if isinstance(action, Reveal):
            path.append(action.at)
        for taken in (event for event in game.events if isinstance(event, events.Taken)):
            for at in path:
                if not (taken.discarded and tiles[at].threat):
                    tiles[at] = evolve(next(faces[taken.color]), threat=tiles[at].threat)
        if not game._state.round:
            path.clear()
    return Game(*start(evolve(setup, tiles=tiles))), actions


def _excess(engine: Examinee, played: Game, singles: Sequence[Tile] = _SINGLES) -> list[int]:
    """By seat, how many points too many the engine gives in the plain game."""
    game, actions = _plain_game(played, singles)
    found = engine.play(game, actions)
    for action in actions:
        game = game.apply(action)
    if not found.get("over") or len(found.get("scores", ())) != game.players:
        raise Inconclusive
    return [found["scores"][seat] - score for seat, score in enumerate(game.scores)]


def _of_haul(game: Game, excess: Sequence[int]) -> list[ClauseId]:
    """The clauses on who gets which tiles, in the round that a game has just ended."""
    taken = next((event for event in game.events if isinstance(event, events.Taken)), None)
    if not taken:
        return ["costa-rica.dead-end.discard", "costa-rica.dead-end.taker"]
    clauses: list[ClauseId] = []
    if taken.discarded and excess[taken.player] > 0:
        clauses += ["costa-rica.threats.discard", "costa-rica.threats.leader-keeps"]
    elif taken.discarded:
        clauses += ["costa-rica.threats.leader-keeps", "costa-rica.threats.discard"]
    if any(isinstance(event, events.DeadEnd) for event in game.events):
        clauses.append("costa-rica.dead-end.taker")
    if any(tile.threat for tile in taken.tiles):
        clauses.append("costa-rica.threats.single")
    clauses.append("costa-rica.claim.all-tiles")
    return [*clauses, "costa-rica.two-colors.choice"] if taken.two_colors else clauses


def _of_scoring(mismatch: Mismatch, account: str) -> Finding:
    animals = dict(enumerate(herds(mismatch.games[-1]._state.table.piles)))
    with_piles = evolve(mismatch, found={**mismatch.found, "animals": animals})
    return Finding([sign.clause for sign in signs_shown([WrongScore], with_piles)], account)


def investigate(mismatch: Mismatch, engine: Examinee) -> Finding | None:
    """The cause of an obscure state."""
    games: list[Game] = [game for game in mismatch.games if not game._state.round]

    @cache
    def excess(rounds: int) -> list[int]:
        return _excess(engine, games[rounds])

    if not any(excess(len(games) - 1)):
        return _of_scoring(mismatch, "With other animals on the tiles, the same moves go right.")
    # Longer rounds make larger herds, so those are tried in the plainest game first.
    if any(excess(0)) or any(_excess(engine, games[0], _SINGLES[:2])):
        return _of_scoring(mismatch, "The scores are wrong even if each round has just one tile.")
    first = bisect_left(range(len(games) - 1), True, key=lambda rounds: any(excess(rounds)))
    account = Phrase(
        "Experiments trace it to the tiles of round {}, which ends at the game's action {}.",
        first,
        len(games[first].actions),
    )
    return Finding(_of_haul(games[first], excess(first)), account)
