"""From wrong Costa Rica scores or winners to the clause that was most likely misread."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rainforest._core.kit import Mismatch
from rainforest_spec.costa_rica import scoring
from rainforest_spec.costa_rica.state import Counts, Pile, State, Tile
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.winning import top_scorers

_SET = scoring.set_bonus(dict.fromkeys(SPECIES, 1))


def _worth(piles: Sequence[Pile], state: State) -> int:
    cap = state.setup.rulings.score_cap
    return sum(scoring.pile_points(counts, cap) for counts in scoring.herds(piles))


def _one_score(state: State, seat: int, error: int, animals_seen: bool) -> Iterator[str]:
    """`error` is how far the reported score is above the right one."""
    players = state.setup.players
    piles = [pile for color, pile in enumerate(state.table.piles) if owner(color, players) == seat]
    herds: list[Counts] = scoring.herds(piles)
    found = _worth(piles, state) + error
    if not animals_seen:
        singles = [tuple(Tile(t.terrain, t.animals[:1]) for t in pile) for pile in piles]
        safe = [tuple(tile for tile in pile if not tile.threat) for pile in piles]
        yield from ["score.animals"] * (found == _worth(singles, state))
        yield from ["threats.single"] * (found == _worth(safe, state))
    if len(piles) > 1 and found in (
        _worth([sum(piles, ())], state),
        *(_worth([p], state) for p in piles),
    ):
        yield "two-colors.score"
    yield from ["score.sets"] * (error % _SET == 0)
    yield from ["score.cap"] * any(map(scoring.runs_past_table, herds))
    yield from ["score.sets"] * any(map(scoring.set_bonus, herds))
    if not animals_seen and state.table.discarded:
        yield "threats.discard" if error > 0 else "threats.leader-keeps"
    yield from ("score.species", "score.animals")
    yield from ["claim.all-tiles"] * (not animals_seen)


def _winners(mismatch: Mismatch) -> Iterator[str]:
    game = mismatch.games[-1]
    found, right, top = set(mismatch.found["winners"]), set(game.winners), top_scorers(game.scores)
    if not game.is_over:
        yield "end.count-up"
    elif len(top) == 1 or not found <= set(top):
        yield from (
            ("winner.tie-break", "winner.points")
            if len(top) > 1
            else ("winner.points", "winner.tie-break")
        )
    elif found < right:
        yield from ("winner.shared", "winner.largest-herd", "winner.tie-break")
    else:
        yield from ["winner.largest-herd"] * (
            min(game.scores[seat] for seat in top) > 0
            and any(map(scoring.runs_past_table, scoring.herds(game._state.table.piles)))
        )
        yield from ("winner.tie-break", "winner.largest-herd")
    yield from ["two-colors.tie-break"] * game._state.setup.two_colors


def suspects(mismatch: Mismatch) -> Iterator[str]:
    """The clauses, without their game's name, that wrong scores or winners point to."""
    game, found = mismatch.games[-1], mismatch.found
    if "scores" in mismatch.wrong:
        errors = Counter(found["scores"])
        errors.subtract(dict(enumerate(game.scores)))
        if len(found["scores"]) != game.players:
            yield "two-colors.score" if game._state.setup.two_colors else "score.total"
        for seat in range(game.players):
            if errors[seat]:
                yield from _one_score(game._state, seat, errors[seat], "animals" in found)
    if "winners" in mismatch.wrong:
        yield from _winners(mismatch)
