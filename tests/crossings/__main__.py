"""Choose the crossings: of many improvised games, the few in which most traits meet.

It rewrites each `_testing/crossings.py`, and has to be run after a change to a bot or a trait.
"""

import argparse
import heapq
import multiprocessing
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from rainforest._games import GAMES
from rainforest._scenarios.plugin import Crossing
from rainforest.conformance._generate import seatings
from tests.crossings.meetings import TRAITS, Survey

ROOT = Path(__file__).parents[2]
# A case's id has its number, so there may never be fewer.
GAMES_KEPT = 70
PROBED_MOMENTS = {"costa-rica": 60, "tropico": 90}
OTHER_READING_SHARE = 0.25
FEATURE_SHARE = 0.2
# A new game takes about as long as this many actions.
SETUP_COST = 30
# What a meeting of one, two or three traits is worth. Those that every engine gets count for more.
WORTH = {1: 30, 2: 1, 3: 0.5}
EVERY_ENGINE_FACTOR = 3
# There are too many meetings of three, unless the traits that hold in more rounds than this go.
COMMON_SHARE = 0.1


def candidate(plugin, seed):
    """A table chosen by chance."""
    rng = Random(f"table {seed}")
    prefers = {
        name: rng.choice(list(ruling.readings)[1:])
        for name, ruling in plugin.rules.rulings.items()
        if rng.random() < OTHER_READING_SHARE
    }
    features = tuple(name for name in plugin.suite.features if rng.random() < FEATURE_SHARE)
    return Crossing(seed, rng.choice(seatings(plugin)), prefers, features)


def greedy(offers, weight, count):
    """Those of the (key, cost, gains) that, one after another, gain the most for their cost."""
    had, chosen = set(), []
    heap = [(-float("inf"), index) for index in range(len(offers))]
    while heap and len(chosen) < count:
        _, index = heapq.heappop(heap)
        key, cost, gains = offers[index]
        worth = sum(weight[each] for each in gains if each not in had) / cost
        # An offer's worth only ever falls, so the others' old figures are upper bounds.
        if heap and worth < -heap[0][0]:
            heapq.heappush(heap, (-worth, index))
        else:
            had.update(gains)
            chosen.append(key)
    return chosen


def choose_games(surveys):
    """The surveys to keep, and the pairs of traits that were seen in any."""
    rounds = [traits for survey in surveys for traits in survey.rounds]
    counts = Counter(trait for traits in rounds for trait in traits)
    common = {trait for trait, count in counts.items() if count > COMMON_SHARE * len(rounds)}
    numbers, weight, offers = {}, [], []
    for survey in surveys:
        gains = []
        for size, worth in WORTH.items():
            for meeting in survey.meetings(size, common if size == 3 else frozenset()):
                if (size, meeting) not in numbers:
                    numbers[size, meeting] = len(weight)
                    weight.append(worth if survey.extras else worth * EVERY_ENGINE_FACTOR)
                gains.append(numbers[size, meeting])
        offers.append((survey, survey.length + SETUP_COST, gains))
    return greedy(offers, weight, GAMES_KEPT), {meeting for size, meeting in numbers if size == 2}


def choose_moments(surveys, count):
    """Where to try illegal actions: each stage with each trait first, and then with each pair."""
    offers, weight = [], {}
    for survey in surveys:
        for (stage, traits), moment in survey.stages.items():
            gains = {
                (size, stage, meeting): WORTH[size]
                for size in (1, 2)
                for meeting in survey.among(traits, size)
            }
            weight |= gains
            offers.append(((survey.crossing.seed, moment), 1, gains))
    return greedy(offers, weight, count)


def _source(crossing, moments):
    own = sorted({at for seed, at in moments if seed == crossing.seed})
    parts = {"prefers": crossing.prefers, "features": list(crossing.features), "moments": own}
    named = "".join(f", {name}={value}" for name, value in parts.items() if value)
    return f"Crossing({crossing.seed}, {crossing.seating}{named}),"


def write(name, crossings, moments):
    path = ROOT / "reference/rainforest" / name.replace("-", "_") / "_testing/crossings.py"
    lines = [
        '"""The games in which rare things happen together. `make crossings` writes this file."""',
        "from rainforest._scenarios.plugin import Crossing\n",
        "CROSSINGS = (",
        *(_source(crossing, moments) for crossing in crossings),
        ")",
    ]
    path.write_text("\n".join(lines), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)


def main():
    parser = argparse.ArgumentParser("python -m tests.crossings", description=__doc__)
    parser.add_argument("--seeds", type=int, default=8000, help="how many games to look at")
    arguments = parser.parse_args()
    for name in TRAITS:
        candidates = [candidate(GAMES[name], seed) for seed in range(arguments.seeds)]
        with multiprocessing.Pool() as pool:
            surveys = pool.map(partial(Survey, name), candidates, chunksize=50)
        kept, seen = choose_games(surveys)
        write(name, [each.crossing for each in kept], choose_moments(kept, PROBED_MOMENTS[name]))
        met = set().union(*(each.meetings(2) for each in kept))
        had, possible = (Counter(map(len, pairs)) for pairs in (met, seen))
        print(
            f"{name}: {sum(each.length for each in kept)} actions meet {had[2]} of the "
            f"{possible[2]} pairs of traits that were seen, and {had[3]} of the {possible[3]} "
            "that were seen with a reading, variant or feature."
        )


if __name__ == "__main__":
    main()
