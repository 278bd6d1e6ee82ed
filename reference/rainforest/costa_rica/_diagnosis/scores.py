"""From wrong Costa Rica scores or winners to the clause that was most likely misread."""

from collections.abc import Iterator, Sequence

from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import scoring
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.winning import top_scorers

_ONE_SET = scoring.set_bonus(dict.fromkeys(SPECIES, 1))


def _one_score(s: Symptoms, piles: Sequence[Pile], found: int) -> Iterator[str]:
    """First the clauses whose absence would give exactly the score that was found."""

    def worth(*some: Pile) -> int:
        cap = s.state.setup.rulings["score_cap"]
        return sum(scoring.pile_points(counts, cap) for counts in scoring.herds(some))

    herds, error = scoring.herds(piles), found - worth(*piles)
    if found == worth(*(tuple(tile for tile in pile if not tile.threat) for pile in piles)):
        yield "threats.single"
    if found == worth(*(tuple(Tile(t.terrain, t.animals[:1]) for t in pile) for pile in piles)):
        yield "score.animals"
    if piles[1:] and found in (worth(sum(piles, ())), *map(worth, piles)):
        yield "two-colors.score"
    if error % _ONE_SET == 0:
        pooled = scoring.set_bonus(scoring.herds([sum(piles, ())])[0])
        if error == pooled - sum(map(scoring.set_bonus, herds)):
            yield "two-colors.score"
        yield "score.sets"
    if any(map(scoring.runs_past_table, herds)):
        yield "score.cap"
    if any(map(scoring.set_bonus, herds)):
        yield "score.sets"
    if "animals" not in s.found and s.state.table.discarded:
        yield "threats.discard" if error > 0 else "threats.leader-keeps"
    yield "score.species"
    yield "score.total" if "animals" in s.found else "claim.all-tiles"


def wrong_scores(s: Symptoms) -> Iterator[str]:
    """The clauses that wrong scores point to."""
    found, players = s.found["scores"], s.game.players
    if len(found) != players:
        yield "two-colors.score" if s.variant else "score.total"
    for seat, score in enumerate(s.game.scores):
        if found.get(seat, score) != score:
            piles = enumerate(s.state.table.piles)
            yield from _one_score(
                s, [p for c, p in piles if owner(c, players) == seat], found[seat]
            )


def wrong_winners(s: Symptoms) -> Iterator[str]:
    """The clauses that wrong winners point to."""
    found, top = set(s.found["winners"]), set(top_scorers(s.game.scores))
    if not s.game.is_over:
        yield "end.count-up"
    elif len(top) == 1:
        yield from ("winner.points", "winner.tie-break")
    elif not found <= top:
        yield from ("winner.tie-break", "winner.points")
    elif found < set(s.game.winners):
        yield from ("winner.shared", "winner.largest-herd", "winner.tie-break")
    else:
        if any(map(scoring.runs_past_table, scoring.herds(s.state.table.piles))):
            yield "winner.largest-herd"
        yield from ("winner.tie-break", "winner.largest-herd")
    if s.variant:
        yield "two-colors.tie-break"
