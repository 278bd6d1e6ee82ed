"""Measure how often `rainforest deals` fails a fair shuffle, and how often it fails a faulty one.

The deals and their counts are made with numpy, and judged by the command's own tests.
`tests/records/test_deals.py` checks that these counts equal the command's.
"""

import argparse
import random
from functools import cmp_to_key
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from rainforest._checking import shuffle
from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest.costa_rica._components import stand_in as stand_in_tiles
from rainforest.tropico._components import stand_in as stand_in_cards


def layout_of(game):
    plugin = GAMES[game]
    setup = plugin.rules.new_game(2, seed=0).to_record()["setup"]
    return plugin.records.open(setup, [], Options()).deal().layout


def numbered(items):
    kinds = {}
    return np.array([kinds.setdefault(item, len(kinds)) for item in items])


BOARD, PILE = layout_of("costa-rica"), layout_of("tropico")
TILES, CARDS = numbered(stand_in_tiles()), numbered(stand_in_cards().cards)
BOXES = {
    "stand-in tiles": (TILES, BOARD),
    "3 terrains": (np.repeat([0, 1, 2], 24), BOARD),
    "tiles, 70 alike": (np.repeat([0, 1, 2], [70, 1, 1]), BOARD),
    "stand-in cards": (CARDS, PILE),
    "10 kinds of card": (np.arange(40) // 4, PILE),
    "cards, 39 alike": (np.repeat([0, 1], [39, 1]), PILE),
}
SAMPLE_SIZES = (1, 3, 20, 100, 400, 2000)


def ordered(deals, size):
    return np.tile(np.arange(size), (deals, 1))


def fair(rng, deals, size):
    return rng.permuted(ordered(deals, size), axis=1)


def swapping(places, partner):
    """Return a shuffle that swaps each of `places(size)` with `partner(uniform, place, size)`."""

    def shuffled(rng, deals, size):
        order, rows = ordered(deals, size), np.arange(deals)
        for i in places(size):
            j = partner(rng.random(deals), i, size).astype(int)
            order[rows, i], order[rows, j] = order[rows, j], order[rows, i]
        return order

    return shuffled


def downwards(size):
    return range(size - 1, 0, -1)


def random_comparator(rng, deals, size):
    """Python's sort is the Timsort that V8 and Java use too."""
    coin = random.Random(int(rng.integers(2**32))).random
    key = cmp_to_key(lambda a, b: coin() - 0.5)
    return np.array([sorted(range(size), key=key) for _ in range(deals)])


def random_comparator_in_merge_sort(rng, deals, size):
    if size == 1:
        return ordered(deals, 1)
    half = size // 2
    left = random_comparator_in_merge_sort(rng, deals, half)
    right = random_comparator_in_merge_sort(rng, deals, size - half) + half
    # Each side waits a geometric number of coin tosses, which merges the two as a coin would.
    times = [rng.exponential(size=side.shape).cumsum(axis=1) for side in (left, right)]
    return np.take_along_axis(np.hstack([left, right]), np.hstack(times).argsort(axis=1), axis=1)


def random_swaps(rng, deals, size):
    order, rows = ordered(deals, size), np.arange(deals)
    for i, j in rng.integers(size, size=(size, 2, deals)):
        order[rows, i], order[rows, j] = order[rows, j], order[rows, i]
    return order


def sorted_by_small_key(values):
    return lambda rng, deals, size: rng.integers(values, size=(deals, size)).argsort(1, "stable")


def seeded_from(values):
    def shuffled(rng, deals, size):
        _, seeds = np.unique(rng.integers(values, size=deals), return_inverse=True)
        return fair(rng, deals, size)[seeds]

    return shuffled


def with_replacement(rng, deals, size):
    return rng.integers(size, size=(deals, size))


def in_blocks(rng, deals, size):
    return (fair(rng, deals, size // 2)[:, :, None] * 2 + [0, 1]).reshape(deals, size)


def then_cut(shuffled):
    def cut(rng, deals, size):
        places = (np.arange(size) + rng.integers(size, size=(deals, 1))) % size
        return np.take_along_axis(shuffled(rng, deals, size), places, axis=1)

    return cut


def in_place(shuffled):
    """Return a shuffle that starts from the last deal, and not from a fresh box."""

    def again(rng, deals, size):
        order = shuffled(rng, deals, size)
        for deal in range(1, deals):
            order[deal] = order[deal - 1][order[deal]]
        return order

    return again


def riffled(times):
    return lambda rng, deals, size: sorted_by_small_key(2**times)(rng, deals, size).argsort(axis=1)


sattolo = swapping(downwards, lambda u, i, n: u * i)

FAULTY = {
    "Sort with a random comparator (Timsort)": random_comparator,
    "Sort with a random comparator (merge sort)": random_comparator_in_merge_sort,
    "Fisher-Yates that never leaves an item in place": sattolo,
    "The same, applied to the previous deal": in_place(sattolo),
    "Fisher-Yates that skips the last item": swapping(
        lambda n: range(n - 2, 0, -1), lambda u, i, n: u * (i + 1)
    ),
    "Fisher-Yates that skips the first item": swapping(downwards, lambda u, i, n: 1 + u * i),
    "Fisher-Yates that stops halfway": swapping(
        lambda n: range(n - 1, n // 2, -1), lambda u, i, n: u * (i + 1)
    ),
    "Fisher-Yates with `round` for `floor`": swapping(downwards, lambda u, i, n: u * i + 0.5),
    "Fisher-Yates with one random byte modulo the range": swapping(
        downwards, lambda u, i, n: np.floor(u * 256) % (i + 1)
    ),
    "Swap each item with any item": swapping(range, lambda u, i, n: u * n),
    "As many random swaps as items": random_swaps,
    "The same, then a cut": then_cut(random_swaps),
    "Stable sort by a random digit": sorted_by_small_key(10),
    "Four riffles": riffled(4),
    "Items that move in pairs": in_blocks,
    "Draw with replacement": with_replacement,
    "A 16-bit seed": seeded_from(2**16),
}


def counted(deals, layout, kinds):
    """Return what `shuffle.count` would, for an array with a row for each deal."""
    number, places = deals.shape
    contents = np.bincount(
        (deals + kinds * np.arange(number)[:, None]).ravel(), None, number * kinds
    )
    contents = contents.reshape(number, kinds).astype(float)
    at = np.bincount((deals + kinds * np.arange(places)).ravel(), None, places * kinds)
    one, other = np.array(layout.neighbours).T
    touching = np.bincount((deals[:, one] * kinds + deals[:, other]).ravel(), None, kinds**2)
    touching = touching.reshape(kinds, kinds)
    pairs = (touching + touching.T - np.diag(touching.diagonal())).tolist()
    expected = contents.T @ contents
    np.fill_diagonal(expected, (contents * (contents - 1) / 2).sum(axis=0))
    expected = (expected * len(one) / comb(places, 2)).tolist()
    keys = list(combinations_with_replacement(range(kinds), 2))
    return shuffle.Counts(
        layout,
        [f"kind {kind}" for kind in range(kinds)],
        number,
        {kind: int(most) for kind, most in enumerate(contents.max(axis=0)) if most},
        [{k: n for k, n in enumerate(row) if n} for row in at.reshape(places, kinds).tolist()],
        {(a, b): pairs[a][b] for a, b in keys if pairs[a][b]},
        {(a, b): expected[a][b] for a, b in keys},
        int((deals[1:] == deals[:-1]).sum()),
        float((contents[1:] * contents[:-1]).sum() / places),
    )


def fails(order, box, layout):
    """Return the tests that fail on deals in this order, when the box is not listed."""
    deals = box[order[:, : len(layout.places)]]
    counts = counted(deals, layout, box.max() + 1)
    if sum(counts.box.values()) > layout.box_size:
        return ["contents"]
    any_repeat = len({deal.tobytes() for deal in deals}) < len(deals)
    if any_repeat and shuffle.chance_of_repeats([*map(tuple, deals.tolist())]) < shuffle.LIMIT:
        return ["repeats"]
    return [name for name, fault in shuffle.faults(counts, shuffle.LIMIT).items() if fault]


def false_alarms(rng, runs):
    print(f"Fair shuffles that fail, of {runs:,} runs for each box and number of deals")
    print(" " * 20, *(f"{size:6}" for size in SAMPLE_SIZES))
    for name, (box, layout) in BOXES.items():
        failed = (
            sum(bool(fails(fair(rng, size, len(box)), box, layout)) for _ in range(runs))
            for size in SAMPLE_SIZES
        )
        print(f"{name:20}", *(f"{times:6}" for times in failed), flush=True)


def power(rng, runs):
    print(f"Faulty shuffles that fail, of {runs} runs of 2,000 deals")
    print(" " * 52, "tiles in list order, tiles in random order, cards")
    for name, faulty in FAULTY.items():
        caught = np.zeros(3, int)
        for _ in range(runs):
            tiles, cards = faulty(rng, 2000, len(TILES)), faulty(rng, 2000, len(CARDS))
            caught += [
                bool(fails(tiles, TILES, BOARD)),
                bool(fails(tiles, rng.permutation(TILES), BOARD)),
                bool(fails(cards, CARDS, PILE)),
            ]
        print(f"{name:52}", *(f"{times:4}" for times in caught), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fair-runs", type=int, default=2000)
    parser.add_argument("--faulty-runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    power(rng, arguments.faulty_runs)
    false_alarms(rng, arguments.fair_runs)


if __name__ == "__main__":
    main()
