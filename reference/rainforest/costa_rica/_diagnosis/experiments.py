"""Experiments on wrong scores from an engine that does not report its piles.

Either the engine scores its piles wrongly, or it has put the wrong tiles on them. To find out
which, a game's first rounds are played again with animals that are easy to score, and the rest of
the game is played as simply as possible. If some rounds make the scores go wrong, a binary search
finds the first round that does.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import cycle

from attrs import evolve

from rainforest._engine.game import first_event
from rainforest._records.diagnosis import Conclusion, EngineUnderTest, Inconclusive, Mismatch
from rainforest.costa_rica._diagnosis.scores import omits_last_round, wrong_score
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Action, Cell, Reveal, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Phrase

# Tiles with one animal each. One species is left out, so that there is never a set.
_SINGLES = [Tile(terrain, (name,)) for terrain, names in HABITATS.items() for name in names][:-1]


def needs_experiments(mismatch: Mismatch[Game, Action]) -> bool:
    """Return True if a round has ended with wrong scores, and the piles were not reported."""
    seen = Symptoms(mismatch)
    if seen.wrong - {"winners"} != {"scores"} or seen.found.animals is not None:
        return False
    return any(wrong_score(seen)) and not omits_last_round(seen)


def _simplified_game(played: Game, singles: Sequence[Tile]) -> tuple[Game, list[Action]]:
    """Return the start and the actions of a whole game that begins with the same moves as `played`.

    After those moves, each round has one tile, which is taken at once. The deal is changed so that
    each pile gets the tiles of `singles` in turn.
    """
    setup, actions = played._state.setup, list(played.actions)
    flipped = {action.at for action in actions if isinstance(action, Reveal)}
    tiles = {
        at: evolve(singles[0], threat=tile.threat and at in flipped)
        for at, tile in setup.tiles.items()
    }
    game, path, step = Game(*start(evolve(setup, tiles=dict(tiles)))), list[Cell](), 0
    next_for_pile: dict[int, cycle[Tile]] = defaultdict(lambda: cycle(singles))
    while not game.is_over:
        if step == len(actions):
            actions.append(game.legal_actions()[0])
        action, step = actions[step], step + 1
        game = game.apply(action)
        if isinstance(action, Reveal):
            path.append(action.at)
        if taken := first_event(game.events, events.Taken):
            for at in path:
                if not (taken.discarded and tiles[at].threat):
                    tiles[at] = evolve(next(next_for_pile[taken.color]), threat=tiles[at].threat)
        if not game._state.round:
            path.clear()
    return Game(*start(evolve(setup, tiles=tiles))), actions


def _score_errors(
    engine: EngineUnderTest, played: Game, singles: Sequence[Tile] = _SINGLES
) -> list[int]:
    """Return the engine's final score minus the right score for each seat, in a simplified game.

    That game begins with the moves of `played`, but its piles get only the tiles of `singles`.
    """
    game, actions = _simplified_game(played, singles)
    found = engine.play(game, actions)
    for action in actions:
        game = game.apply(action)
    if not found.get("over") or len(found.get("scores", ())) != game.players:
        raise Inconclusive
    return [found["scores"][seat] - score for seat, score in enumerate(game.scores)]


def _blame_haul(game: Game, score_errors: Sequence[int]) -> list[ClauseId]:
    """Return the clauses to suspect if the round that just ended gave a player the wrong tiles.

    The likeliest comes first. `score_errors` is the engine's score minus the right one, by seat.
    """
    taken = first_event(game.events, events.Taken)
    if not taken:
        return ["costa-rica.dead-end.discard", "costa-rica.dead-end.taker"]
    clauses: list[ClauseId] = []
    if taken.discarded and score_errors[taken.player] > 0:
        clauses += ["costa-rica.threats.discard", "costa-rica.threats.leader-keeps"]
    elif taken.discarded:
        clauses += ["costa-rica.threats.leader-keeps", "costa-rica.threats.discard"]
    if first_event(game.events, events.DeadEnd):
        clauses.append("costa-rica.dead-end.taker")
    if any(tile.threat for tile in taken.tiles):
        clauses.append("costa-rica.threats.single")
    clauses.append("costa-rica.claim.all-tiles")
    return [*clauses, "costa-rica.two-colors.choice"] if taken.two_colors else clauses


def _blame_scoring(mismatch: Mismatch[Game, Action], explanation: str) -> Conclusion | None:
    """Return a conclusion with the scoring clauses to blame and `explanation`, or None if none fit.

    The diagnosis assumes that the engine gave every player the right tiles.
    """
    animals = dict(enumerate(herds(mismatch.games[-1]._state.table.piles)))
    seen = Symptoms(evolve(mismatch, found={**mismatch.found, "animals": animals}))
    clauses = list(dict.fromkeys(wrong_score(seen)))
    return Conclusion(clauses, explanation) if clauses else None


def run_experiments(mismatch: Mismatch[Game, Action], engine: EngineUnderTest) -> Conclusion | None:
    """Play simplified games on the engine to find out why its scores are wrong.

    Return the clauses to blame with an explanation, or None if no clause fits. The fault is either
    in the scoring itself or in who got the tiles of one round. `Inconclusive` is raised if the
    engine does not report a game's end and final scores.
    """
    between_rounds = [game for game in mismatch.games if not game._state.round]
    last = len(between_rounds) - 1

    @cache
    def errors_with(rounds: int) -> list[int]:
        return _score_errors(engine, between_rounds[rounds])

    if not any(errors_with(last)):
        return _blame_scoring(mismatch, "With other animals on the tiles, the same moves go right.")
    # Longer rounds make larger herds, so large herds are tried in the simplest game first.
    if any(errors_with(0)) or any(_score_errors(engine, between_rounds[0], _SINGLES[:2])):
        return _blame_scoring(
            mismatch, "The scores are wrong even if each round has just one tile."
        )
    first = bisect_left(range(last), True, key=lambda rounds: any(errors_with(rounds)))
    explanation = Phrase(
        "The error is in the tiles of round {}, which ends at the game's action {}.",
        first,
        len(between_rounds[first].actions),
    )
    return Conclusion(_blame_haul(between_rounds[first], errors_with(first)), explanation)
