"""Scoring a game that was played on a real table, with the clauses that end one."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from rainforest import costa_rica, tropico
from rainforest._core.errors import BadInput
from rainforest._core.values import Json, Object, integer, shown
from rainforest._playground.telling import line, terms_for, told
from rainforest_spec.costa_rica import ending, scoring, winning
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.tropico import ending as tropico_ending
from rainforest_spec.wording import Phrase, Seat, listing

MOST = 99
"""The largest count that a box of the pad takes."""


def _count(value: Json, what: str) -> int:
    if not isinstance(value, int | float) or value not in range(MOST + 1):
        raise BadInput(
            f"expected a whole number from 0 to {MOST}, found {shown(value)}", place=what
        )
    return integer(value)


def _pile(counts: Mapping[str, Json], name: str) -> Pile:
    return tuple(
        Tile(terrain, (species,))
        for terrain, pair in HABITATS.items()
        for species in pair
        for _ in range(_count(counts.get(species, 0), f"{name}, {species}"))
    )


def _working(counts: Mapping[str, int], score_cap: str) -> str:
    score = costa_rica.score(counts, score_cap=score_cap)
    parts = [f"{points} ({name})" for name, points in score.species.items() if points]
    parts += [f"{score.bonus} (full sets)"] * bool(score.bonus)
    return f"{' + '.join(parts)} = {score}" if parts else "0"


def score_costa_rica(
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
        herds = winning.tie_break(state.setup, counts, tied)
        sizes = listing(Phrase("{} has {}", Seat(seat), size) for seat, size in herds.items())
        told_apart = f"The top score is tied. Most of one species: {terms.say(sizes)}."
        lines.insert(-1, line(told_apart, "costa-rica.winner.tie-break"))
    cap = game.rulings["score_cap"]
    working = [
        [_working(pile, cap) for pile, of in zip(counts, owners, strict=True) if of == seat]
        for seat in range(players)
    ]
    return {"scores": game.scores, "winners": game.winners, "working": working, "lines": lines}


def score_tropico(
    names: Json, cards: Sequence[Json], pile_is_empty: bool, rulings: Mapping[str, str]
) -> Object:
    """The result, or why there is none yet, given the cards that each player has won."""
    terms = terms_for(names)
    readings = tropico.new_game(len(names), rulings=rulings).rulings
    scores = tuple(_count(won, name) for won, name in zip(cards, terms.names, strict=True))
    winners, events = tropico_ending.result(scores, () if pile_is_empty else (0,), readings)
    lines = told(events, terms) or [line("Nobody has won yet.", "tropico.end.five-cards")]
    return {"scores": scores, "winners": winners or (), "working": [], "lines": lines}
