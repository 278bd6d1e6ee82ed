"""Walk every space, on all cores. A fault ends it, with the actions that lead to the fault."""

import time
from itertools import product
from multiprocessing import Pool

from rainforest._games import GAMES
from tests.exhaustive.score_table import ScoreTable
from tests.exhaustive.small_board import DEALS, SmallBoard
from tests.exhaustive.walk import walk

READINGS = {
    name: r.readings for plugin in GAMES.values() for name, r in plugin.rules.rulings.items()
}
TROPICO_READINGS = list(
    product(READINGS["empty_pile"], READINGS["short_pile"], READINGS["tie_play_on"])
)
DEFAULTS, *_, ALL_SWITCHED = TROPICO_READINGS

# The slowest come first, so that the cores finish together.
SPACES = [
    *(ScoreTable(n, *readings) for n in (8, 7, 6, 5) for readings in (DEFAULTS, ALL_SWITCHED)),
    SmallBoard("all threats", two_colors=True, opening=2),
    SmallBoard("six species", two_colors=True, opening=3),
    SmallBoard("all threats", players=3),
    SmallBoard("all threats", exact=True),
    *(SmallBoard(deal, reading) for deal in DEALS for reading in READINGS["dead_end"]),
    *(ScoreTable(n, *readings) for n in (4, 3, 2) for readings in TROPICO_READINGS),
]
ROW = "{:<76}{:>11,}{:>9,}{:>11,}{:>9}"


def timed_walk(space):
    began = time.process_time()
    return space, walk(space), time.process_time() - began


def main():
    print(ROW.replace(",", "").format("", "states", "ends", "moves", "longest"))
    walks = []
    with Pool(maxtasksperchild=1) as pool:
        for space, counts, seconds in pool.imap_unordered(timed_walk, SPACES):
            row = ROW.format(str(space), counts.states, counts.ends, counts.moves, counts.longest)
            print(row, flush=True)
            walks.append((space, counts, seconds))
    for kind, verdict in [
        (SmallBoard, "Costa Rica: {}. No state is stuck, and every game ends."),
        (ScoreTable, "Tropico: {}. No state is stuck, and only burying can go on for ever."),
    ]:
        all_counts = [counts for space, counts, _ in walks if isinstance(space, kind)]
        states, moves = sum(t.states for t in all_counts), sum(t.moves for t in all_counts)
        print(verdict.format(f"{len(all_counts)} walks, {states:,} states, {moves:,} moves"))
    print(f"Every invariant held. CPU time: {sum(seconds for *_, seconds in walks):.0f} s.")


if __name__ == "__main__":
    main()
