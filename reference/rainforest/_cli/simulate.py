"""`rainforest simulate`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli import options
from rainforest._cli.output import print_lines, with_progress
from rainforest._core.arguments import seeded
from rainforest._core.bots import MAX_STEPS, mixed_table, play_out
from rainforest._core.errors import BadInput
from rainforest._core.kit import Kit
from rainforest._core.rulings import clauses_of
from rainforest._core.safe_output import new_file, plain
from rainforest._core.values import word
from rainforest._records.tally import Tally
from rainforest._reports.text import counted


def _table(kit: Kit, tally: Tally) -> Iterator[str]:
    yield "\n   Times  Clause"
    for clause in sorted(clause.id for clause in clauses_of(kit.name)):
        if tally.clauses[clause] or clause not in kit.logs.unobservable:
            yield f"{tally.clauses[clause]:8,}  {clause}"
    yield "\n   Times  Rare case"
    yield from (f"{tally.cases[case.name]:8,}  {case.name}" for case in kit.logs.rare_cases)


def simulate(
    game: options.GameArgument,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    players: Annotated[
        int | None, typer.Option(help="How many play. 4, or 2 in the variant.")
    ] = None,
    two_colors: Annotated[
        bool, typer.Option("--two-colors", help="Play the variant with two colours each.")
    ] = False,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A bot for each seat in turn. Without any, a mix."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    ruling: options.RulingOption = None,
    components: options.ComponentsOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the records as JSON Lines; - is standard output."),
    ] = None,
    force: options.ForceOption = False,
) -> None:
    """Let bots play, and count how often each clause fires."""
    kit = options.game_named(game)
    boxes, readings = options.boxes(components), options.readings(ruling, kit)
    if boxes.keys() - {kit.name}:
        raise BadInput(f"this is not a list for {kit.title}", place="--components")
    if two_colors and "two_colors" not in kit.engine.variants:
        raise BadInput(f"{kit.title} has no such variant", place="--two-colors")
    usual_seats = kit.engine.variants["two_colors"] if two_colors else 4
    seats = usual_seats if players is None else players
    bots = [kit.engine.bots[word(name, kit.engine.bots, "bot")] for name in bot or ()]
    if len(bots) > max(seats, 1):
        raise BadInput(f"there are {len(bots)} bots for {seats} players", place="--bot")
    setup = {"rulings": readings, "components": boxes.get(kit.name)}
    setup |= {"two_colors": True} if two_colors else {}
    rng, tally = seeded(seed), Tally()
    wins: Counter[int] = Counter()
    steps = unfinished = 0
    to_stdout = str(out) == "-"
    with ExitStack() as stack:
        saved = stack.enter_context(new_file(out, force)) if out and not to_stdout else None
        for _ in with_progress(range(games), "Playing", games):
            start = kit.engine.new_game(seats, seed=rng.getrandbits(64), **setup)
            table = list(islice(cycle(bots), seats)) or mixed_table(
                [*kit.engine.bots.values()], seats, rng
            )
            played = [start, *(after for _, after in play_out(start, table, rng))]
            tally.add(kit, played)
            wins.update(played[-1].winners)
            steps += len(played) - 1
            unfinished += not played[-1].is_over
            if out:
                print(json.dumps(played[-1].to_record()), file=saved)
    box = "your components" if boxes else "the stand-in components"
    lines = [
        f"{kit.title}: {counted(games, 'game')} for {seats} with {box}, seed {seed}.",
        f"{steps / games:.1f} actions a game. Wins by seat: {[wins[s] for s in range(seats)]}.",
    ]
    if unfinished:
        lines.append(f"{unfinished} had no end after {MAX_STEPS} actions.")
    lines += _table(kit, tally)
    if saved:
        lines.append(plain(f"Wrote the records to {out}."))
    if to_stdout:
        print(*lines, sep="\n", file=sys.stderr)
    else:
        print_lines(lines)
