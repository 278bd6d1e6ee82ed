"""Writes the page on what a game's rulebook leaves open, and counts how often a reading matters."""

import inspect
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, partial
from random import Random

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import Seating
from rainforest._engine.rulings import clause_of, clauses_in
from rainforest._games import GAMES
from rainforest._scenarios.play import Playthrough, play_scenario
from rainforest._scenarios.scenario import Scenario
from rainforest_site.pages.examples import folded_example, vector_named
from rainforest_site.pages.game import GamePages, Sample
from rainforest_site.pages.markup import blocks, box, bullets, clause_url, fold, table
from rainforest_site.pages.source_code import title_and_text
from rainforest_spec.clause import Ruling, Status

_METHOD = """\
These figures are worked out whenever the site is built. Bots play on our stand-in components under
the default readings, with the deals of seeds 0, 1, 2 and so on. Each game's moves are then played
again with one reading changed. The game counts if anything else happens: another player has to act
or take, another answer is right, or a final score or the winner differs.

Bots are not people and the samples are small, so take the figures as a guide: a share from 100
games can be 10 points out, and a case that never came up can still happen."""


def diverges(game: Playthrough, other: AnyGame) -> bool:
    """Return True if replaying `game`'s actions from `other` changes any event or turn.

    `other` is a starting position, such as the same deal under another reading.
    """
    for action, position in zip(game.actions, game.positions[1:], strict=True):
        other = other.apply(action)
        if other.events != position.events or other.to_act != position.to_act:
            return True
    return False


@cache
def games_changed(game: str, sample: Sample) -> Mapping[tuple[str, str], int]:
    """Play a sample of bot games, and count those that each non-default reading changes.

    The result maps (ruling, reading) to a number of games.
    """
    plugin, variant = GAMES[game], {sample.variant: True} if sample.variant else {}
    counts: Counter[tuple[str, str]] = Counter()
    for seed in range(sample.games):
        scenario = Scenario(bots=[sample.bot], seating=Seating(sample.players, variant), seed=seed)
        played = play_scenario(plugin, scenario, rng=Random(f"bots {seed}"))
        events = (event for position in played.positions[1:] for event in position.events)
        reached: set[str] = {id for event in events for id in event.clauses}
        new_game = partial(plugin.rules.new_game, sample.players, seed=seed, **variant)
        for name in plugin.records.rulings_met(played.positions[-1], reached):
            for reading in list(plugin.rules.rulings[name].readings)[1:]:
                counts[name, reading] += diverges(played, new_game(rulings={name: reading}))
    return counts


def _how_often(pages: GamePages, ruling: Ruling) -> str:
    """Return a Markdown table of how often each non-default reading changes bots' games."""
    others = list(ruling.readings)[1:]

    def row(sample: Sample) -> Iterator[str]:
        bots = f"{sample.players} {sample.bot} bots"
        yield ", ".join(filter(None, (bots, sample.variant_in_words)))
        for reading in others:
            count = games_changed(pages.rules.name, sample).get((ruling.name, reading), 0)
            yield f"{100 * count / sample.games:g}%<br><small>{count} of {sample.games}</small>"

    head = ["Players", *(ruling.readings[reading] for reading in others)]
    return table(head, ([*row(sample)] for sample in pages.samples))


def _reading(game: str, ruling: Ruling, name: str) -> str:
    """Return Markdown for one reading of an ambiguous rule, with an example game folded below."""
    is_default = name == ruling.default
    is_published = clause_of(ruling.name).status is Status.SOURCED
    label = "**The published rule.** " if is_published else "**Our choice.** "
    return box(
        'class="reading ours"' if is_default else 'class="reading"',
        f"{label if is_default else '**Another reading.** '}{ruling.readings[name]}",
        folded_example(vector_named(f"{game}.ruling.{ruling.name}.{name}"), "See it"),
    )


def _for_implementers(ruling: Ruling) -> str:
    """Return a collapsed Markdown note with the JSON names of a ruling and its readings."""
    return fold(
        "For implementers",
        f"The ruling is `{ruling.name}`, in [[{clause_of(ruling.name).id}]]. Its readings:",
        bullets(f"`{name}`: {rule}" for name, rule in ruling.readings.items()),
        attributes='class="about"',
    )


def _bots(pages: GamePages) -> str:
    """Return a Markdown list that describes each bot used to measure the readings' effect."""
    names = dict.fromkeys(sample.bot for sample in pages.samples)
    docstrings = {name: inspect.getdoc(pages.rules.bots[name]) or "" for name in names}
    items = (f"**{name}:** {' '.join(text.split())}" for name, text in docstrings.items())
    return box('class="caption" id="bots"', bullets(items))


def _switchable_ruling(pages: GamePages, ruling: Ruling) -> str:
    """Return the Markdown for a ruling: its readings, our reason, and how often it matters."""
    # The bots' names alone would mislead, so they are explained under the first table.
    is_first = ruling.name == next(iter(pages.rules.rulings))
    return blocks(
        f"### {ruling.question} {{#{ruling.name}}}",
        *(_reading(pages.rules.name, ruling, name) for name in ruling.readings),
        f"**Our reason.** {ruling.reason}",
        "**How often another reading changes a game** ([the bots](#bots), [the method](#method)):",
        _how_often(pages, ruling),
        _bots(pages) if is_first else "",
        _for_implementers(ruling),
    )


def _fixed_rulings(pages: GamePages) -> Iterator[str]:
    """Yield Markdown for each of our decisions on a gap in the rules that users cannot switch."""
    for topic in pages.rules.topics:
        for clause in clauses_in(topic):
            if clause.status is Status.RULING and not clause.ruling:
                link = f"[In the rules: {title_and_text(topic)[0]}]({clause_url(clause.id)})"
                notes = (note.text for note in clause.notes)
                yield box(
                    'class="clause"', f"**{clause.rule}**", *notes, box('class="caption"', link)
                )


def rulings(pages: GamePages) -> str:
    """Return a game's page of rulings, which settle what its rulebook leaves open, as Markdown.

    It has the rulings that can be switched, those that cannot, and how their effect was measured.
    """
    return blocks(
        "## Rulings that you can switch",
        *(_switchable_ruling(pages, ruling) for ruling in pages.rules.rulings.values()),
        "## Fixed rulings",
        "The rulebook does not settle these either, but they have no switch. Unless the ruling "
        "itself allows it, an engine that differs fails our checks, and the report says that it "
        "departs from a ruling and not from the rulebook.",
        *_fixed_rulings(pages),
        "## How the games were counted {#method}",
        _METHOD,
    )
