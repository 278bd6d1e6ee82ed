"""Costa Rica's geometry and arithmetic, worked out a second time and the slow way."""

from collections import Counter
from functools import cache
from itertools import product

from rainforest import costa_rica
from rainforest.costa_rica import Pass, Reveal, Take

HOMES = {
    "highland": ("toucan", "jaguar"),
    "wetland": ("basilisk", "frog"),
    "forest": ("monkey", "beetle"),
}
CORNERS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]


def distance(a, b):
    return (abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(sum(a) - sum(b))) // 2


@cache
def within(steps, centre=(0, 0)):
    """The cells at most so many steps from a cell."""
    square = product(*(range(middle - steps, middle + steps + 1) for middle in centre))
    return frozenset(cell for cell in square if distance(cell, centre) <= steps)


@cache
def around(cell):
    return within(1, cell) - {cell}


def colors_of(seat, setup):
    return {seat, seat + 2} if setup.two_colors else {seat}


def seats_in(group, setup):
    return {color % 2 for color in group.explorers} if setup.two_colors else set(group.explorers)


def seats_from(seat, setup):
    """One turn round the table, beginning with this seat."""
    return [*range(seat, setup.players), *range(seat)]


def allowed(state):
    """The actions that the rules allow."""
    setup, leader, current = state.setup, state.table.leader, state.round
    if current and current.waiting:
        seat = current.waiting[0]
        takes = {Take(seat, c) for c in colors_of(seat, setup) if c in current.group.explorers}
        return takes if current.forced else takes | {Pass(seat)}
    if current:
        origins = {current.group.number: current.path[-1]}
    else:
        origins = {g.number: g.at for g in state.table.groups if leader in seats_in(g, setup)}
    return {
        Reveal(leader, number, cell)
        for number, origin in origins.items()
        for cell in around(origin) & state.face_down
    }


def forced_taker(move):
    """Who has to take if this action leaves no choice: a seat, or "nobody". Otherwise None."""
    leader = move.before.table.leader
    if isinstance(move.action, Reveal):
        return leader if len(move.threats) > 1 else None
    last_pass = isinstance(move.action, Pass) and len(move.before.round.waiting) == 1
    if not last_pass or around(move.path[-1]) & move.before.face_down:
        return None
    takers = {"leader_takes": leader, "last_offered_takes": move.action.player}
    return takers.get(move.setup.rulings["dead_end"], "nobody")


def round_goes_on(move):
    """Return True if this action leaves the tiles on offer, or the leader free to flip again."""
    return not isinstance(move.action, Take) and forced_taker(move) is None


def taking_color(move):
    """The colour that takes in an action that ends a round, or None if nobody does."""
    if isinstance(move.action, Take):
        return move.action.color
    seat = forced_taker(move)
    if seat in (None, "nobody"):
        return None
    return min(colors_of(seat, move.setup) & set(move.group.explorers))


def animals_in(*piles):
    return Counter(animal for pile in piles for tile in pile for animal in tile.animals)


def pile_score(pile, score_cap):
    """The first animal of a species adds 1, the second 2, and so on. Sets are dealt out singly."""
    animals, points = animals_in(pile), 0
    for count in animals.values():
        points += sum(nth for nth in range(1, count + 1) if nth <= 7 or score_cap == "none")
    while len(animals) == 6:
        points += 20
        animals -= Counter(set(animals))
    return points


def piles_of(seat, state):
    return [state.table.piles[color] for color in colors_of(seat, state.setup)]


def score(seat, state):
    return sum(pile_score(pile, state.setup.rulings["score_cap"]) for pile in piles_of(seat, state))


def rank(seat, state):
    """What players are compared by: points, and then the largest count of one species."""
    piles = piles_of(seat, state)
    if state.setup.rulings["two_color_tiebreak"] == "pooled":
        piles = [sum(piles, ())]
    return score(seat, state), max([0, *(n for pile in piles for n in animals_in(pile).values())])


def near_misses(state):
    """Actions of every kind by every seat, and each allowed flip with one thing changed."""
    current, groups = state.round, state.table.groups
    group = current.group if current else groups[0] if groups else None
    number, origin = (group.number, group.at) if group else (0, (0, 0))
    if current and current.waiting:
        cells = sorted(around(current.path[-1]) & state.face_down)[:1]
        return _offers(state.setup.players, len(state.table.piles), number, tuple(cells))
    tip = current.path[-1] if current else origin
    return _flips(state.setup.players, state.table.leader or 0, number, tip, origin)


@cache
def _offers(players, colors, number, cells):
    seats = range(players)
    takes = [Take(seat, color) for seat in seats for color in range(colors)]
    return [*map(Pass, seats), *takes, *(Reveal(s, number, at) for s in seats for at in cells)]


@cache
def _flips(players, leader, number, tip, origin):
    cells = sorted(within(1, tip) | around(origin))
    others = [(leader, (number + 1) % 6), ((leader + 1) % players, number)]
    inward = min(around(tip), key=lambda cell: distance(cell, (0, 0)))
    flips = [Reveal(leader, number, cell) for cell in cells]
    return [Pass(leader), Take(leader, leader), *flips, *(Reveal(*o, inward) for o in others)]


def dealt_again(setup, tiles):
    """Return a new game of Costa Rica with the same options and these tiles."""
    return costa_rica.new_game(
        setup.players,
        deal=tiles,
        rulings=setup.rulings,
        first=setup.first,
        two_colors=setup.two_colors,
    )
