"""How often OpenSpiel's ISMCTS beats random players at Costa Rica.

Run `python -m tests.adapters.ismcts_win_rate`. ISMCTS takes each seat in turn, and a shared win
does not count as a win.
"""

import argparse
import time
from functools import partial
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from scipy.stats import binomtest

from rainforest.adapters import open_spiel


def payoff(game, seat, simulations, seed):
    """What one seat gets from one game. With no simulations it plays at random, like the rest."""
    rng, search_rng = Random(seed), np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(random_state=search_rng)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, simulations, random_state=search_rng)
    bot.set_resampler(partial(open_spiel.resample, sampler=search_rng.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        elif simulations and state.current_player() == seat:
            state.apply_action(bot.step(state))
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    return state.returns()[seat]


def report(name, game, games, simulations):
    seats = game.num_players()
    wins = sum(payoff(game, seed % seats, simulations, seed) == 1 for seed in range(games))
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    share = f"{wins / games:.0%} (95% Wilson interval {low:.0%} to {high:.0%})"
    return f"{name}: won {wins} of {games} games outright, {share}"


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--simulations", type=int, default=25, help="for each decision")
    parser.add_argument("--baseline-games", type=int, default=1500)
    args = parser.parse_args(argv)
    game = pyspiel.load_game("rainforest_costa_rica", {"players": args.players})
    print(f"Costa Rica for {args.players}, stand-in tiles, default rulings, random opponents")
    print(report("Random", game, args.baseline_games, 0), flush=True)
    print(report(f"ISMCTS, {args.simulations} simulations", game, args.games, args.simulations))
    print(f"CPU time: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
