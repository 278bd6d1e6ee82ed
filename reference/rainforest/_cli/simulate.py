"""The command `simulate` lets bots play games."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from rainforest._checking.check import no_effect
from rainforest._cli import options
from rainforest._cli.output import print_lines, warn, with_progress
from rainforest._engine.arguments import seeded
from rainforest._engine.bots import MAX_STEPS, choose_bots
from rainforest._engine.ruleset import Seating
from rainforest._engine.rulings import clauses_of
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file, plain
from rainforest._io.tables import read_list
from rainforest._io.values import word
from rainforest._plugin import GamePlugin
from rainforest._records.result import Reached
from rainforest._reports.text import counted
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Scenario


def _counts(plugin: GamePlugin, reached: Reached) -> Iterator[str]:
    """Yield the table of how often each clause fired and each rare case came up."""
    yield "\n   Times  Clause"
    for clause in sorted(clause.id for clause in clauses_of(plugin.rules.name)):
        if reached.clauses[clause] or clause not in plugin.records.unobservable:
            yield f"{reached.clauses[clause]:8,}  {clause}"
    yield "\n   Times  Rare case"
    yield from (f"{reached.cases[case.name]:8,}  {case.name}" for case in plugin.records.rare_cases)


def simulate(
    game: options.GameArgument,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    players: Annotated[
        int | None,
        typer.Option(help="The number of players. The default is 4, or 2 with --two-colors."),
    ] = None,
    two_colors: Annotated[
        bool,
        typer.Option("--two-colors", help="Give each of two players two colours (Costa Rica)."),
    ] = False,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="The bot for the next seat. Repeatable. The default is a mix."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    ruling: options.RulingOption = None,
    components: options.ComponentsOption = None,
    terms: options.TermsOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the records as JSON Lines; - is standard output."),
    ] = None,
    force: options.ForceOption = False,
) -> None:
    """Let bots play games, and count how often each clause applies."""
    if terms and not components:
        warn(no_effect("--terms", "it is for reading --components"))
    plugin = options.game_named(game)
    lists = options.components_in(map(read_list, components or ()), options.read_terms(terms))
    if lists.keys() - {plugin.rules.name}:
        raise BadInput(f"this is not a list for {plugin.rules.title}", place="--components")
    if two_colors and "two_colors" not in plugin.rules.variants:
        raise BadInput(f"{plugin.rules.title} has no such variant", place="--two-colors")
    usual_seats = plugin.rules.variants["two_colors"] if two_colors else 4
    seats = usual_seats if players is None else players
    bots = [word(name, plugin.rules.bots, "bot") for name in bot or ()]
    variant = {"two_colors": True} if two_colors else {}
    plugin.rules.new_game(seats, **variant)  # This refuses a number of players that cannot play.
    if len(bots) > seats:
        raise BadInput(f"there are {len(bots)} bots for {seats} players", place="--bot")
    scenario = Scenario(
        seating=Seating(seats, variant),
        components=lists.get(plugin.rules.name),
        rulings=options.readings(ruling, plugin),
    )
    rng, reached = seeded(seed), Reached()
    wins: Counter[int] = Counter()
    steps = unfinished = 0
    to_stdout = str(out) == "-"
    with ExitStack() as stack:
        saved = stack.enter_context(new_file(out, force)) if out and not to_stdout else None
        for _ in with_progress(range(games), "Playing", games):
            shuffled = evolve(scenario, seed=rng.getrandbits(64))
            seated = bots or choose_bots([*plugin.rules.bots], seats, rng)
            played = play_scenario(plugin, evolve(shuffled, bots=seated), rng=rng).positions
            reached.add(plugin.records, played)
            wins.update(played[-1].winners)
            steps += len(played) - 1
            unfinished += not played[-1].is_over
            if out:
                print(json.dumps(played[-1].to_record()), file=saved)
    dealt = "your components" if lists else "the stand-in components"
    lines = [
        f"{plugin.rules.title}: {counted(games, 'game')} for {seats} with {dealt}, seed {seed}.",
        f"{steps / games:.1f} actions a game. Wins by seat: {[wins[s] for s in range(seats)]}.",
    ]
    if unfinished:
        lines.append(f"{unfinished} had not ended after {MAX_STEPS} actions.")
    lines += _counts(plugin, reached)
    if saved:
        lines.append(plain(f"Wrote the records to {out}."))
    if to_stdout:
        print(*lines, sep="\n", file=sys.stderr)
    else:
        print_lines(lines)
