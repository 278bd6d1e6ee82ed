"""Scoring a game that was played on a real table, with the clauses that end one."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from rainforest import costa_rica
from rainforest._core.errors import BadInput
from rainforest._core.telling import read_count, told, voice_of
from rainforest._core.values import Json, Object
from rainforest.costa_rica._pictures.voice import VOICE
from rainforest.costa_rica._playground.working import sums, tie_break
from rainforest_spec.costa_rica import ending
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import owner


def _pile(counts: Mapping[str, Json], box: str, name: str) -> Pile:
    tiles: list[Tile] = []
    for terrain, pair in HABITATS.items():
        for species in pair:
            count = read_count(counts.get(species, 0), f"{species}-{box}", f"{name}, {species}")
            tiles += [Tile(terrain, (species,))] * count
    return tuple(tiles)


def score_pad(
    names: Sequence[str],
    piles: Sequence[Sequence[Json]],
    two_colors: bool,
    rulings: Mapping[str, str],
) -> Object:
    """The result, given each player's one or two piles as a count for each species."""
    terms, players = voice_of(VOICE, names), len(names)
    state = costa_rica.new_game(players, two_colors=two_colors, rulings=rulings)._state
    owners = [owner(color, players) for color in range(len(state.table.piles))]
    if list(map(len, piles)) != [owners.count(seat) for seat in range(players)]:
        raise BadInput("expected one pile for each colour of each player")
    by_color = []
    for color, seat in enumerate(owners):
        nth = owners[:color].count(seat)
        by_color.append(_pile(piles[seat][nth], f"{seat}-{nth}", terms.names[seat]))
    game = costa_rica.Game(*ending.finish(state, evolve(state.table, piles=tuple(by_color))))
    *scored, result = told(game.events, terms)
    return {
        "scores": game.scores,
        "winners": game.winners,
        "working": [list(own.values()) for own in sums(game)],
        "lines": [*scored, *tie_break(game, terms), result],
    }
