"""Random playouts, from a new game or a resampled view, as a ratio to python-chess in one run."""

import random
import statistics
import time

import chess
import pyspiel
from open_spiel.python import games as _registers_python_games  # noqa: F401

from rainforest import costa_rica, tropico

ROUNDS = 25
SECONDS = 0.2


def rainforest_playout(module):
    def playout(rng):
        game, steps = module.new_game(4, seed=rng.getrandbits(32)), 0
        while not game.is_over:
            game = game.apply(rng.choice(game.legal_actions()))
            steps += 1
        return steps

    return playout


def resampled_playout(module):
    """Return a playout that starts from a resample of a JSON view, half-way through a game."""
    rng, views = random.Random(0), []
    for seed in range(10):
        games = [module.new_game(4, seed=seed)]
        while not games[-1].is_over:
            games.append(games[-1].apply(rng.choice(games[-1].legal_actions())))
        views.append(module.view_from_json(module.to_json(games[len(games) // 2].view(0))))

    def playout(rng):
        game = module.resample(rng.choice(views), 0, seed=rng.getrandbits(32))
        while not game.is_over:
            game = game.apply(rng.choice(game.legal_actions()))
        return 1

    return playout


def chess_playout(rng):
    board, steps = chess.Board(), 0
    # `is_game_over` would list the moves a second time. 150 is the seventy-five-move rule.
    while board.halfmove_clock < 150 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
        steps += 1
    return steps


def open_spiel_playout(name):
    game = pyspiel.load_game(name)

    def playout(rng):
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            # A deal is set-up: it takes time, and is no step.
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        return steps

    return playout


def count_a_second(playout, rng):
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        steps += playout(rng)
    return steps / spent


def main():
    playouts = {
        "Costa Rica": rainforest_playout(costa_rica),
        "Tropico": rainforest_playout(tropico),
        "python-chess": chess_playout,
        "python_block_dominoes": open_spiel_playout("python_block_dominoes"),
        "python_kuhn_poker": open_spiel_playout("python_kuhn_poker"),
    }
    resampled = {
        "Costa Rica, resampled": resampled_playout(costa_rica),
        "Tropico, resampled": resampled_playout(tropico),
    }
    rng = random.Random(0)
    rounds = [
        {name: count_a_second(playout, rng) for name, playout in (playouts | resampled).items()}
        for _ in range(ROUNDS)
    ]
    print(f"Random playouts: the median of {ROUNDS} interleaved rounds (lowest to highest)")
    for name in playouts:
        rate = statistics.median(rates[name] for rates in rounds)
        ratios = [rates[name] / rates["python-chess"] for rates in rounds]
        print(
            f"  {name:22} {rate:9,.0f} steps/s  {statistics.median(ratios):5.2f} x python-chess"
            f"  ({min(ratios):.2f} to {max(ratios):.2f})"
        )
    for name in resampled:
        rate = statistics.median(rates[name] for rates in rounds)
        cost = statistics.median(rates["python-chess"] / rates[name] for rates in rounds)
        print(f"  {name:22} {rate:9,.0f} playouts/s, each as long as {cost:.1f} python-chess steps")


if __name__ == "__main__":
    main()
