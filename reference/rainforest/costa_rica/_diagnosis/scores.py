"""These diagnostic rules explain wrong piles, scores and winners in Costa Rica.

Each public function covers one situation, and yields the clauses to suspect, the likeliest first.
The comment above a rule describes the mistake that the rule looks for.
"""

from collections.abc import Iterable

from rainforest._records.diagnosis import Suspects
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events, scoring
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.winning import top_scorers, winners

_SEVEN_BITS = 2**7
_ONE_SET = scoring.set_bonus(dict.fromkeys(SPECIES, 1))


def _count_animals(*piles: Pile) -> int:
    """Return the number of animals in these piles."""
    return sum(len(tile.animals) for pile in piles for tile in pile)


def score_changed_in_round(seen: Symptoms) -> Suspects:
    """Yield the clause to suspect if the engine changes the scores in the middle of a round."""
    if seen.action and seen.state.round and seen.engine_is_in_round() and seen.wrong == {"scores"}:
        yield "costa-rica.score.total"


def wrong_haul(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a take puts the wrong tiles on a pile or in the discards."""
    taken, table, animals = seen.taken, seen.state.table, seen.found.animals
    if not (taken and seen.round_is_over() and seen.wrong & {"animals", "discarded"}):
        return
    if animals is None:
        shortfall, got_too_little = None, (seen.found.discarded or 0) > len(table.discarded)
    else:
        due = _count_animals(table.piles[taken.color])
        shortfall = due - sum(animals.get(taken.color, {}).values())
        got_too_little = shortfall > 0
    # The player who is due a dead end's tiles gets none.
    if seen.event(events.DeadEnd) and shortfall == _count_animals(seen.round.tiles):
        yield "costa-rica.dead-end.taker"
    # The tiles go on the pile of the taker's other colour.
    total = sum(sum(pile.values()) for pile in (animals or {}).values())
    if seen.variant and shortfall and total == _count_animals(*table.piles):
        yield "costa-rica.two-colors.choice"
    # A tile's two animals count as one, or as the wrong species.
    pairs = _count_animals(taken.tiles) - len(taken.tiles)
    if "discarded" not in seen.wrong and shortfall in (0, pairs):
        yield "costa-rica.score.animals"
    # A second threat discards too few tiles, or too many.
    if seen.second_threat and not got_too_little:
        yield "costa-rica.threats.discard"
    if seen.second_threat and got_too_little:
        yield "costa-rica.threats.leader-keeps"
    # The taker does not get the round's only threat tile.
    if got_too_little and any(shortfall in (None, len(t.animals)) for t in taken.tiles if t.threat):
        yield "costa-rica.threats.single"
    if not seen.second_threat:
        yield "costa-rica.claim.all-tiles"


def omits_last_round(seen: Symptoms) -> bool:
    """Return True if the engine's final scores are the scores from before the last round."""
    found = tuple((seen.found.scores or {}).values())
    return seen.game.is_over and any(found) and found == seen.previous.scores


def _with_pairs_misread(piles: Iterable[Pile], side: int, copies: int) -> list[Pile]:
    """Return the piles, with each two-animal tile showing `copies` of its animal at `side`."""
    return [
        tuple(Tile(t.terrain, (t.animals[side],) * min(copies, len(t.animals))) for t in pile)
        for pile in piles
    ]


def wrong_score(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a score is wrong at the end of a round.

    The first rules work out the score that a mistake would give, and match only that score.
    """
    right, found, table = seen.game.scores, seen.found.scores or {}, seen.state.table
    seat = next((seat for seat, due in enumerate(right) if found.get(seat, due) != due), None)
    if seat is None or not seen.round_is_over():
        return
    score, excess = found[seat], found[seat] - right[seat]
    piles = [pile for c, pile in enumerate(table.piles) if owner(c, seen.game.players) == seat]
    herds, cap = scoring.herds(piles), seen.state.setup.rulings["score_cap"]

    def points(some: list[Pile]) -> int:
        return sum(scoring.pile_points(each, cap) for each in scoring.herds(some))

    if omits_last_round(seen):
        yield "costa-rica.end.count-up"
    # A cut-off changes a score. With no piles reported, an earlier round may be the cause.
    lost = [event.group for event in seen.game.events if isinstance(event, events.CutOff)]
    has_taken = seen.taken and seen.taken.player == seat
    if seen.found.animals is not None and seat in seen.members(*lost) and not has_taken:
        yield "costa-rica.cut-off.no-tile"
    # The animals on threat tiles do not score.
    if score == points([tuple(tile for tile in pile if not tile.threat) for pile in piles]):
        yield "costa-rica.threats.single"
    # A tile's two animals count as one, or as two of one species.
    if score in (points(_with_pairs_misread(piles, side, n)) for side in (0, -1) for n in (1, 2)):
        yield "costa-rica.score.animals"
    # A player's two piles are merged, or one is left out.
    pooled = sum(piles, ())
    together, *apart = map(scoring.set_bonus, scoring.herds([pooled, *piles]))
    if score in (points([pile]) for pile in (pooled, *piles)) or excess == together - sum(apart):
        yield "costa-rica.two-colors.score"
    # A small integer overflows.
    if excess % _SEVEN_BITS == 0 or (excess < 0 and score % _SEVEN_BITS == _SEVEN_BITS - 1):
        yield "costa-rica.score.total"
    if excess % _ONE_SET == 0:
        yield "costa-rica.score.sets"
    # One species is left out.
    for name in SPECIES:
        sizes = (scoring.animals_that_score(herd[name], cap) for herd in herds)
        if -excess == sum(map(scoring.species_points, sizes)):
            yield "costa-rica.score.total"
    # No mistake gives exactly this score, so suspect whatever is unusual about the piles.
    if any(map(scoring.runs_past_table, herds)):
        yield "costa-rica.score.cap"
    if any(apart):
        yield "costa-rica.score.sets"
    if seen.found.animals is None and table.discarded:
        if excess > 0:
            yield "costa-rica.threats.discard"
        else:
            yield "costa-rica.threats.leader-keeps"
    yield "costa-rica.score.species"


def wrong_winners(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the game has rightly just ended, with the wrong winners."""
    both_over = seen.game.is_over and "over" not in seen.wrong
    if not ("winners" in seen.wrong and both_over and seen.round_is_over()):
        return
    found, top = set(seen.found.winners or ()), top_scorers(seen.game.scores)
    if len(top) == 1:
        yield "costa-rica.winner.points"
    # A player who lacks the top score takes part in the tie-break.
    elif not found.issubset(top):
        yield "costa-rica.winner.tie-break"
    # Only some of the players who share a win are named.
    if found < set(seen.game.winners):
        yield "costa-rica.winner.shared"
    # The tie-break caps each species at seven.
    capped = [
        {name: scoring.animals_that_score(size, "seven") for name, size in herd.items()}
        for herd in scoring.herds(seen.state.table.piles)
    ]
    if found == set(winners(seen.state.setup, capped, seen.game.scores)):
        yield "costa-rica.winner.largest-herd"
    if len(top) > 1:
        yield "costa-rica.winner.tie-break"
