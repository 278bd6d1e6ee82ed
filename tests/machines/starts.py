"""Strategies for the start of a run: a deal, or a position that is close to the end of a game.

Uniform play from the deal seldom reaches a tie or a cut-off group, and a fault at the end of a long
game barely shrinks. From these positions, both are a few moves away.
"""

import json
from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from attrs import frozen
from hypothesis import strategies as st

from rainforest import costa_rica, strategies, tropico
from rainforest._games import GAMES
from rainforest.costa_rica import Group, Tile
from tests.machines.slow_costa_rica import CORNERS, HOMES, around, distance, pile_score, within

SEEDS = st.integers(0, 2**32)

_TERRAIN = {species: terrain for terrain, pair in HOMES.items() for species in pair}
_SPECIES = list(_TERRAIN)
_BOARD = sorted(within(4), key=lambda cell: (distance(cell, (4, 0)), cell))
_STARTING_SPACES = [(5 * q, 5 * r) for q, r in CORNERS]
_MOST_ANIMALS_IN_A_PILE = 14

# Every card is a red parrot, so these compare none with none, all with all, more and fewer.
_COMPARISONS = [
    tropico.Card("parrot", "red", tropico.Question("as_many", animal, color))
    for animal in ("frog", "parrot")
    for color in ("blue", "red")
] * 10


def _rulings(name):
    rulings = GAMES[name].rules.rulings.values()
    return st.fixed_dictionaries({r.name: st.sampled_from(list(r.readings)) for r in rulings})


@st.composite
def _costa_rica_options(draw):
    players, two_colors = draw(
        st.sampled_from([(2, False), (3, False), (2, True), (2, True), (4, False), (5, False)])
    )
    return {"players": players, "two_colors": two_colors, "rulings": draw(_rulings("costa-rica"))}


@st.composite
def costa_rica_deals(draw):
    options, box = draw(_costa_rica_options()), draw(strategies.components("costa-rica"))
    first = draw(st.integers(0, options["players"] - 1))
    return costa_rica.new_game(**options, first=first, components=box, seed=draw(SEEDS))


def tropico_deals():
    return st.builds(
        tropico.new_game,
        st.integers(2, 8),
        rulings=_rulings("tropico"),
        components=st.sampled_from([None, _COMPARISONS]) | strategies.components("tropico"),
        seed=SEEDS,
    )


def _tile(*animals, threat=False):
    return Tile(_TERRAIN[animals[0]], animals, threat)


def _tiles_for(herds):
    """Return the fewest tiles of one species each that show these numbers of animals."""
    return [
        _tile(*[species] * min(2, count - done))
        for species, count in herds.items()
        for done in range(0, count, 2)
    ]


@frozen
class CostaRicaPosition:
    """A position between rounds. Every tile that is not listed is a discarded threat."""

    options: dict
    leader: int
    groups: list
    face_down: dict
    herds: list

    def game(self):
        piles, face_down = [_tiles_for(herds) for herds in self.herds], dict(self.face_down)
        held = [tile for pile in piles for tile in pile]
        if (len(_BOARD) - len(face_down) - len(held)) % 2:  # Threats are discarded in pairs.
            taken = {*face_down, *(group.at for group in self.groups)}
            face_down[next(cell for cell in reversed(_BOARD) if cell not in taken)] = _tile("frog")
        emptied = [cell for cell in _BOARD if cell not in face_down]
        discards = [_tile("frog", threat=True)] * (len(emptied) - len(held))
        deal = face_down | dict(zip(emptied, held + discards, strict=True))
        position = {
            "leader": self.leader,
            "groups": [
                {"group": g.number, "at": g.at, "explorers": g.explorers} for g in self.groups
            ],
            "face_down": list(face_down),
            "piles": [list(map(_tile_json, pile)) for pile in piles],
            "discards": list(map(_tile_json, discards)),
        }
        record = costa_rica.new_game(**self.options, deal=deal).to_record()
        return costa_rica.from_record(record | {"position": position})


def _tile_json(tile):
    return {"terrain": tile.terrain, "animals": tile.animals, "threat": tile.threat}


@cache
def _herd_sizes_by_points(score_cap):
    """Return lists of piles, as counts by species, in which all piles are worth the same."""
    by_points = defaultdict(list)
    for sizes in combinations_with_replacement(range(10), len(_SPECIES)):
        if sum(sizes) <= _MOST_ANIMALS_IN_A_PILE:
            pile = _tiles_for(dict(zip(_SPECIES, sizes, strict=True)))
            by_points[pile_score(pile, score_cap)].append(sizes[::-1])
    return [by_points[points] for points in sorted(by_points)]


def _herds(options, seed):
    """Return each colour's animals. Most players are level on points, with different herds.

    Hypothesis would draw mostly empty piles, so a seed decides. Seed 0 gives empty piles.
    """
    rng, herds = Random(seed), []
    choices = _herd_sizes_by_points(options["rulings"]["score_cap"])[: None if seed else 1]
    for _ in range(1 + options["two_colors"]):
        (level,) = rng.choices(choices, [len(piles) for piles in choices])
        if seed % 8 == 1 and options["players"] < 5:
            level = [(23, 0, 0, 0, 0, 0)]  # With no cap, this scores more than a byte holds.
        for _ in range(options["players"]):
            sizes = rng.choice(level if rng.random() < 0.9 else rng.choice(choices))
            species = rng.sample(_SPECIES[:2], 2) + _SPECIES[2:]  # Two piles often share a herd.
            herds.append({name: size for name, size in zip(species, sizes, strict=True) if size})
    return herds


_TILES = st.sampled_from(
    [
        _tile(*[name] * copies, threat=threat)
        for threat in (False, True)
        for copies in (1, 2)
        for name in _SPECIES
    ]
)


@st.composite
def costa_rica_positions(draw):
    """Draw a few face-down tiles with groups beside them, and piles that are often level."""
    options = draw(_costa_rica_options())
    colors = range(options["players"] * (1 + options["two_colors"]))
    cells = [draw(st.sampled_from(_BOARD[:1] * 20 + _BOARD))]
    for _ in range(draw(st.sampled_from([0, 0, 0, 0, 1, 2, 3, 5, 7]))):
        reach = within(draw(st.sampled_from([1, 1, 1, 2])), cells[-1])
        near = [cell for cell in _BOARD if cell in reach and cell not in cells]
        cells += [draw(st.sampled_from(near))] if near else []
    face_down = {cell: draw(_TILES) for cell in cells}

    beside = set().union(*map(around, cells)).difference(cells)
    spaces = [space for space in _STARTING_SPACES + _BOARD if space in beside]
    chosen = draw(st.lists(st.sampled_from(spaces), min_size=1, max_size=4, unique=True))
    numbers = {at: _STARTING_SPACES.index(at) for at in chosen if at in _STARTING_SPACES}
    spare = (number for number in range(6) if number not in numbers.values())
    explorers = st.sets(st.sampled_from(colors), min_size=1).map(sorted).map(tuple)
    groups = [
        Group(numbers[at] if at in numbers else next(spare), at, draw(explorers)) for at in chosen
    ]

    color, herds = draw(st.sampled_from(groups[0].explorers)), _herds(options, draw(SEEDS))
    if herds[color] and len(cells) == 1:
        # The last tile has one of the leader's animals, so taking that tile makes the tie.
        species = next(iter(herds[color]))
        herds[color][species] -= 1
        face_down[cells[0]] = _tile(species)
        if not draw(st.booleans()):
            groups[0] = Group(groups[0].number, groups[0].at, (color,))
    groups.sort(key=lambda group: group.number)
    return CostaRicaPosition(options, color % options["players"], groups, face_down, herds)


@frozen
class TropicoPosition:
    """A position between questions. The cards that are neither won nor left are in the pile."""

    deal: tropico.Game
    scores: list
    cards_left: int

    def game(self):
        pile = range(40 - sum(self.scores) - self.cards_left)
        position = {
            "pile": [*pile],
            "draw": [*range(40 - self.cards_left, 40)],
            "scores": self.scores,
        }
        return tropico.from_record(
            json.loads(json.dumps(self.deal.to_record() | {"position": position}))
        )


@st.composite
def tropico_positions(draw):
    """Draw scores that are close to a win or in a play-off, and a short draw pile."""
    deal, top = draw(tropico_deals()), draw(st.sampled_from([4, 4, 5, 6, 7, 0]))
    cards_left = draw(st.sampled_from([1, 1, 2, 3, 6]))
    scores = [top] * (2 if top > 4 else 1)  # Alone on five or more, a player would have won.
    while len(scores) < deal.players:
        most = min(top, 35 - cards_left - sum(scores))
        scores.append(most - draw(st.integers(0, most)))
    return TropicoPosition(deal, draw(st.permutations(scores)), cards_left)
