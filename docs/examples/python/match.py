"""Host games between an example bot and a random bot: python match.py GAME NUMBER_OF_GAMES."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import monte_carlo
import perfect_memory
from server import Seat, Server

from rainforest import costa_rica, tropico

Json = dict[str, Any]
Bot = Callable[[Json, Random], Json]  # From an update, with all the events so far, to an action.

BOTS: dict[str, Bot] = {
    "costa-rica": lambda update, rng: monte_carlo.choose(update["view"], rng),
    "tropico": lambda update, rng: perfect_memory.choose(update["view"], update["events"]),
}


def random_bot(update: Json, rng: Random) -> Json:
    """Return any legal action."""
    legal: list[Json] = update["legal"]
    return rng.choice(legal)


def host(path: Path, bots: Sequence[Bot], rng: Random, restart_after: int = 7) -> list[int]:
    """Play the saved game to its end, with a restart of the server, and return the winners."""
    server, moves = Server(path), 0
    updates: dict[Seat, Json] = {seat: json.loads(server.join(seat)) for seat in range(len(bots))}
    while seats := [seat for seat in range(len(bots)) if updates[seat]["legal"]]:
        seat = rng.choice(seats)
        sent = server.receive(seat, json.dumps(bots[seat](updates[seat], rng)))
        for each, earlier in updates.items():
            if each not in sent or "error" in (update := json.loads(sent[each])):
                raise RuntimeError(f"the server refused seat {seat}: {sent[seat]}")
            updates[each] = update | {"events": earlier["events"] + update["events"]}
        moves += 1
        if moves == restart_after:
            server = Server(path)
            updates = {each: json.loads(server.join(each)) for each in updates}
    winners: list[int] = updates[0]["view"]["winners"]
    return winners


def main(name: str, games: int) -> None:
    """Print how many two-player games the example bot wins outright. It takes each seat in turn."""
    rng, won = Random(0), 0
    with TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        for seed in range(games):
            new_game = costa_rica.new_game if name == "costa-rica" else tropico.new_game
            path.write_text(json.dumps(new_game(2, seed=seed).to_record()))
            bots: list[Bot] = [random_bot, random_bot]
            bots[seed % 2] = BOTS[name]
            won += host(path, bots, rng) == [seed % 2]
    print(f"The example bot won {won} of {games} games against a random bot.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
