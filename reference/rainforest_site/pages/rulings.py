"""What a game's rulebook leaves open."""

import inspect

from rainforest._engine.rulings import clause_of, clauses_in
from rainforest._plugin import GamePlugin
from rainforest_site.pages.code import title_and_text
from rainforest_site.pages.examples import folded_example, vector_named
from rainforest_site.pages.frequency import partings
from rainforest_site.pages.game_pages import Sample
from rainforest_site.pages.games import SITES
from rainforest_site.pages.markup import blocks, box, bullets, clause_url, fold, table
from rainforest_spec.clause import Ruling, Status

_METHOD = """\
These figures are worked out whenever the site is built. Bots play on our stand-in components under
the default readings, with the deals of seeds 0, 1, 2 and so on. Each game's moves are then played
again with one reading changed. The game counts if anything else happens: another player has to act
or take, another answer is right, or a final score or the winner differs.

Bots are not people and the samples are small, so take the figures as a guide: a share from 100
games can be 10 points out, and a case that never came up can still happen."""


def _described(sample: Sample) -> str:
    bots = f"{sample.players} {sample.bot} bots"
    return ", ".join(filter(None, (bots, sample.variant_in_words)))


def _how_often(plugin: GamePlugin, ruling: Ruling) -> str:
    others = list(ruling.readings)[1:]

    def share(sample: Sample, reading: str) -> str:
        count = partings(plugin.rules.name, sample).get((ruling.name, reading), 0)
        return f"{100 * count / sample.size:g}%<br><small>{count} of {sample.size}</small>"

    rows = (
        [_described(sample), *(share(sample, reading) for reading in others)]
        for sample in SITES[plugin.rules.name].samples
    )
    return table(["Players", *(ruling.readings[reading] for reading in others)], rows)


def _reading(plugin: GamePlugin, ruling: Ruling, name: str) -> str:
    ours = name == ruling.default
    published = clause_of(ruling.name).status is Status.SOURCED
    label = "**The published rule.** " if published else "**Our choice.** "
    return box(
        'class="reading ours"' if ours else 'class="reading"',
        f"{label if ours else ''}{ruling.readings[name]}",
        folded_example(vector_named(f"{plugin.rules.name}.ruling.{ruling.name}.{name}"), "See it"),
    )


def _names(ruling: Ruling) -> str:
    return fold(
        "For implementers",
        f"The ruling is `{ruling.name}`, in [[{clause_of(ruling.name).id}]]. Its readings:",
        bullets(f"`{name}`: {words}" for name, words in ruling.readings.items()),
        attributes='class="about"',
    )


def _bots(plugin: GamePlugin) -> str:
    names = dict.fromkeys(sample.bot for sample in SITES[plugin.rules.name].samples)
    tempers = {name: inspect.getdoc(plugin.rules.bots[name]) or "" for name in names}
    told = (f"**{name}:** {' '.join(temper.split())}" for name, temper in tempers.items())
    return box('class="caption" id="bots"', bullets(told))


def _switchable(plugin: GamePlugin, ruling: Ruling) -> str:
    # The bots' names alone would mislead, so they are explained under the first table.
    is_first = ruling.name == next(iter(plugin.rules.rulings))
    return blocks(
        f"### {ruling.question} {{#{ruling.name}}}",
        *(_reading(plugin, ruling, name) for name in ruling.readings),
        f"**Our reason.** {ruling.reason}",
        "**How often another reading changes a game** ([the bots](#bots), [the method](#method)):",
        _how_often(plugin, ruling),
        _bots(plugin) if is_first else "",
        _names(ruling),
    )


def _fixed(plugin: GamePlugin) -> str:
    return blocks(
        *(
            box(
                'class="clause"',
                f"**{clause.rule}**",
                clause.text.partition("\n\n")[2],
                box(
                    'class="caption"',
                    f"[In the rules: {title_and_text(topic)[0]}]({clause_url(clause.id)})",
                ),
            )
            for topic in plugin.rules.topics
            for clause in clauses_in(topic)
            if clause.status is Status.RULING and not clause.ruling
        )
    )


def rulings(plugin: GamePlugin) -> str:
    """The rulings that can be switched, those that cannot, and the method behind the figures."""
    return blocks(
        "## Rulings that you can switch",
        *(_switchable(plugin, ruling) for ruling in plugin.rules.rulings.values()),
        "## Fixed rulings",
        "The rulebook does not settle these either, but they have no switch. Unless the ruling "
        "itself allows it, an engine that differs fails our checks, and the report says that it "
        "departs from a ruling and not from the rulebook.",
        _fixed(plugin),
        "## How the games were counted {#method}",
        _METHOD,
    )
