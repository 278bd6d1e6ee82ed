"""What a game's rulebook leaves open."""

import inspect

from rainforest._core.kit import Kit
from rainforest._core.markup import blocks, box, bullets, clause_url, fold, table
from rainforest._core.rulings import clause_of, clauses_in
from rainforest._core.site import Sample
from rainforest._pages.code import title_and_text
from rainforest._pages.examples import folded_example, vector_named
from rainforest._pages.frequency import partings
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


def _how_often(kit: Kit, ruling: Ruling) -> str:
    others = list(ruling.readings)[1:]

    def share(sample: Sample, reading: str) -> str:
        count = partings(kit.name, sample).get((ruling.name, reading), 0)
        return f"{100 * count / sample.size:g}%<br><small>{count} of {sample.size}</small>"

    rows = (
        [_described(sample), *(share(sample, reading) for reading in others)]
        for sample in kit.site().samples
    )
    return table(["Players", *(ruling.readings[reading] for reading in others)], rows)


def _reading(kit: Kit, ruling: Ruling, name: str) -> str:
    ours = name == ruling.default
    published = clause_of(ruling.name).status is Status.SOURCED
    label = "**The published rule.** " if published else "**Our choice.** "
    return box(
        'class="reading ours"' if ours else 'class="reading"',
        f"{label if ours else ''}{ruling.readings[name]}",
        folded_example(vector_named(f"{kit.name}.ruling.{ruling.name}.{name}"), "See it"),
    )


def _names(ruling: Ruling) -> str:
    return fold(
        "For implementers",
        f"The ruling is `{ruling.name}`, in [[{clause_of(ruling.name).id}]]. Its readings:",
        bullets(f"`{name}`: {words}" for name, words in ruling.readings.items()),
        attributes='class="about"',
    )


def _bots(kit: Kit) -> str:
    names = dict.fromkeys(sample.bot for sample in kit.site().samples)
    tempers = {name: inspect.getdoc(kit.engine.bots[name]) or "" for name in names}
    told = (f"**{name}:** {' '.join(temper.split())}" for name, temper in tempers.items())
    return box('class="caption" id="bots"', bullets(told))


def _switchable(kit: Kit, ruling: Ruling) -> str:
    # The bots' names alone would mislead, so they are explained under the first table.
    is_first = ruling.name == next(iter(kit.rulings))
    return blocks(
        f"### {ruling.question} {{#{ruling.name}}}",
        *(_reading(kit, ruling, name) for name in ruling.readings),
        f"**Our reason.** {ruling.reason}",
        "**How often another reading changes a game** ([the bots](#bots), [the method](#method)):",
        _how_often(kit, ruling),
        _bots(kit) if is_first else "",
        _names(ruling),
    )


def _fixed(kit: Kit) -> str:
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
            for topic in kit.topics
            for clause in clauses_in(topic)
            if clause.status is Status.RULING and not clause.ruling
        )
    )


def rulings(kit: Kit) -> str:
    """The rulings that can be switched, those that cannot, and the method behind the figures."""
    return blocks(
        "## Rulings that you can switch",
        *(_switchable(kit, ruling) for ruling in kit.rulings.values()),
        "## Fixed rulings",
        "The rulebook does not settle these either, but they have no switch. Unless the ruling "
        "itself allows it, an engine that differs fails our checks, and the report says that it "
        "departs from a ruling and not from the rulebook.",
        _fixed(kit),
        "## How the games were counted {#method}",
        _METHOD,
    )
