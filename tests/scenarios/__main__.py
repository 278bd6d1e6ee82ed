"""Choose the suite's random games: of many, the few that combine the most coverage points.

This rewrites each game's `chosen_games.jsonl`. Run it after a change to a bot or a coverage point.
"""

import argparse
import heapq
import json
import multiprocessing
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from rainforest._games import GAMES
from rainforest._scenarios.scenario import CHOSEN_GAMES, Scenario
from tests.scenarios.survey import POINTS, Survey

ROOT = Path(__file__).parents[2]
# Every case id has to stay, so this number may never fall.
GAMES_KEPT = 70
PROBED_MOMENTS = {"costa-rica": 60, "tropico": 90}
OTHER_READING_SHARE = 0.25
FEATURE_SHARE = 0.2
# A new game takes about as long as this many actions.
SETUP_COST = 30
# What a combination of 1, 2 or 3 points is worth. It counts for more if every engine gets it.
WORTH = {1: 30, 2: 1, 3: 0.5}
EVERY_ENGINE_FACTOR = 3
# Combinations of three leave out any point that holds in more than this share of rounds.
COMMON_SHARE = 0.1


def candidate(plugin, seed):
    """Return a scenario with a random seating, readings and features."""
    rng = Random(f"table {seed}")
    prefers = {
        name: rng.choice(list(ruling.readings)[1:])
        for name, ruling in plugin.rules.rulings.items()
        if rng.random() < OTHER_READING_SHARE
    }
    of_the_deal = [name for name in plugin.features if name != "memory"]  # That is about views.
    features = tuple(name for name in of_the_deal if rng.random() < FEATURE_SHARE)
    return Scenario(
        seed=seed,
        seating=rng.choice(plugin.rules.seatings()),
        preferred_rulings=prefers,
        features=features,
    )


def greedy(offers, weight, count):
    """Pick `count` of the (key, cost, gains) offers, each time the best gain for its cost."""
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
    """Return the surveys to keep, and the pairs of points that were seen in any survey."""
    rounds = [points for survey in surveys for points in survey.rounds]
    counts = Counter(point for points in rounds for point in points)
    common = {point for point, count in counts.items() if count > COMMON_SHARE * len(rounds)}
    numbers, weight, offers = {}, [], []
    for survey in surveys:
        gains = []
        for size, worth in WORTH.items():
            for combination in survey.combinations(size, common if size == 3 else frozenset()):
                if (size, combination) not in numbers:
                    numbers[size, combination] = len(weight)
                    weight.append(worth if survey.extras else worth * EVERY_ENGINE_FACTOR)
                gains.append(numbers[size, combination])
        offers.append((survey, survey.length + SETUP_COST, gains))
    return greedy(offers, weight, GAMES_KEPT), {
        combination for size, combination in numbers if size == 2
    }


def choose_moments(surveys, count):
    """Choose where to try illegal actions: each stage with each point, then with each pair."""
    offers, weight = [], {}
    for survey in surveys:
        for (stage, points), moment in survey.stages.items():
            gains = {
                (size, stage, combination): WORTH[size]
                for size in (1, 2)
                for combination in survey.among(points, size)
            }
            weight |= gains
            offers.append(((survey.scenario.seed, moment), 1, gains))
    return greedy(offers, weight, count)


def write(name, scenarios, moments):
    """Write the chosen games. A game that was chosen before keeps its case id."""
    path = ROOT / "reference/rainforest" / name.replace("-", "_") / CHOSEN_GAMES
    earlier = {row["seed"]: row["id"] for row in map(json.loads, path.read_text().splitlines())}
    seeds = {scenario.seed for scenario in scenarios}
    free_ids = iter([id for seed, id in earlier.items() if seed not in seeds])
    rows = [
        {
            "id": earlier.get(scenario.seed) or next(free_ids),
            "seed": scenario.seed,
            **scenario.seating._asdict(),
            "preferred_rulings": scenario.preferred_rulings,
            "features": scenario.features,
            "moments": sorted({at for seed, at in moments if seed == scenario.seed}),
        }
        for scenario in scenarios
    ]
    rows.sort(key=lambda row: list(earlier.values()).index(row["id"]))
    filled = ({key: row[key] for key in row if row[key] or key == "seed"} for row in rows)
    path.write_text("".join(f"{json.dumps(row)}\n" for row in filled), "utf-8")


def main():
    parser = argparse.ArgumentParser("python -m tests.scenarios", description=__doc__)
    parser.add_argument("--seeds", type=int, default=8000, help="how many games to look at")
    arguments = parser.parse_args()
    for name in POINTS:
        candidates = [candidate(GAMES[name], seed) for seed in range(arguments.seeds)]
        with multiprocessing.Pool() as pool:
            surveys = pool.map(partial(Survey, name), candidates, chunksize=50)
        kept, seen = choose_games(surveys)
        write(name, [each.scenario for each in kept], choose_moments(kept, PROBED_MOMENTS[name]))
        met = set().union(*(each.combinations(2) for each in kept))
        had, possible = (Counter(map(len, pairs)) for pairs in (met, seen))
        print(
            f"{name}: {sum(each.length for each in kept)} actions meet {had[2]} of the "
            f"{possible[2]} pairs of points that were seen, and {had[3]} of the {possible[3]} "
            "that were seen with a reading, variant or feature."
        )


if __name__ == "__main__":
    main()
