"""Scoring a game that was played on a real table, with the clauses that end one."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from rainforest import costa_rica
from rainforest._core.errors import BadInput
from rainforest._core.telling import line, read_count, terms_for, told
from rainforest._core.values import Json, Object
from rainforest_spec.costa_rica import ending, scoring, winning
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import herd_sizes, owner
from rainforest_spec.wording import Phrase, Seat, listing


def _pile(counts: Mapping[str, Json], name: str) -> Pile:
    return tuple(
        Tile(terrain, (species,))
        for terrain, pair in HABITATS.items()
        for species in pair
        for _ in range(read_count(counts.get(species, 0), f"{name}, {species}"))
    )


def _working(counts: Mapping[str, int], score_cap: str) -> str:
    score = costa_rica.score(counts, score_cap=score_cap)
    parts = [f"{points} ({name})" for name, points in score.species.items() if points]
    if score.bonus:
        parts.append(f"{score.bonus} (full sets)")
    return f"{' + '.join(parts)} = {score}" if parts else "0"


def score_pad(
    names: Json, piles: Sequence[Sequence[Json]], two_colors: bool, rulings: Mapping[str, str]
) -> Object:
    """The result, given each player's one or two piles as a count for each species."""
    terms, players = terms_for(names), len(names)
    state = costa_rica.new_game(players, two_colors=two_colors, rulings=rulings)._state
    owners = [owner(color, players) for color in range(len(state.table.piles))]
    if list(map(len, piles)) != [owners.count(seat) for seat in range(players)]:
        raise BadInput("expected one pile for each colour of each player")
    own = list(map(iter, piles))
    by_color = tuple(_pile(next(own[seat]), terms.names[seat]) for seat in owners)
    final, events = ending.finish(state, evolve(state.table, piles=by_color))
    game, counts = costa_rica.Game(final, events), scoring.herds(by_color)
    lines = told(events, terms)
    if len(tied := winning.top_scorers(game.scores)) > 1:
        herds = {s: winning.largest_herd(herd_sizes(state.setup, counts, s)) for s in tied}
        sizes = listing(Phrase("{} has {}", Seat(seat), size) for seat, size in herds.items())
        told_apart = f"The top score is tied. Most of one species: {terms.say(sizes)}."
        lines.insert(-1, line(told_apart, "costa-rica.winner.tie-break"))
    cap = game.rulings["score_cap"]
    working = [
        [_working(pile, cap) for pile, of in zip(counts, owners, strict=True) if of == seat]
        for seat in range(players)
    ]
    return {"scores": game.scores, "winners": game.winners, "working": working, "lines": lines}
