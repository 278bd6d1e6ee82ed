"""A game's rules page: the spec's modules in reading order."""

import inspect
import sys
from collections.abc import Sequence
from types import ModuleType

from markdown.extensions.toc import slugify

from rainforest._engine.rulings import clauses_in, game_of
from rainforest._plugin import GamePlugin
from rainforest_site.pages.code import code_of, title_and_text, used_by
from rainforest_site.pages.examples import (
    folded_example,
    is_worked_example,
    moments,
    vector_link,
    vector_named,
    vectors_about,
    vectors_in,
)
from rainforest_site.pages.games import SITES
from rainforest_site.pages.invariants import Invariant
from rainforest_site.pages.markup import (
    badge,
    blocks,
    box,
    bullets,
    clause_links,
    fenced,
    fold,
    source_link,
)
from rainforest_spec.clause import Clause, Status

_MOST_EXAMPLES = 5
"""The page of worked examples has the rest."""


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {text}" if text else ""


def _listed(label: str, items: list[str]) -> str:
    return blocks(f"**{label}:**", bullets(items)) if items else ""


def _readings(clause: Clause) -> str:
    if not (ruling := clause.ruling):
        return ""
    url = f"/{game_of(clause.id)}/rulings.md#{ruling.name}"
    others = (words for name, words in ruling.readings.items() if name != ruling.default)
    return box(
        'class="others"',
        f"Or agree on another reading. {ruling.question}",
        bullets(others),
        f"[Why we chose ours, and how much it matters]({url})",
    )


def _clause(clause: Clause, invariants: Sequence[Invariant]) -> str:
    code = code_of(clause.id)
    origin = "Rulebook" if clause.status in (Status.STATED, Status.DERIVED) else "Fills a gap in"
    section = clause.section.rpartition(": ")[2]  # a subsection's own name is enough
    examples = [vector_link(each) for each in vectors_about(clause.id)]
    guards = [each.link for each in invariants if clause.id in each.clauses]
    # The rule is a heading so that it has a link, and a deep one so that the contents omit it.
    return box(
        'class="clause"',
        f"#### {clause.rule} {{#{clause.id} aria-level=3}}",
        clause.text.partition("\n\n")[2],
        _readings(clause),
        fold(
            f"<small>{badge(clause.status)} {origin}: {section}</small>",
            _labelled("Clause", f"[`{clause.id}`](#{clause.id})"),
            _labelled("Sources", "; ".join(map(source_link, clause.sources))),
            _listed("Examples", examples[:_MOST_EXAMPLES]),
            _listed("Guarded by", guards),
            fenced(code.text, "python"),
            _labelled("Uses", clause_links(code.uses)),
            _labelled("Used by", clause_links(used_by(clause.id))),
            attributes='class="about"',
        ),
    )


def _topic(topic: ModuleType, figure: str, invariants: Sequence[Invariant]) -> str:
    title, introduction = title_and_text(topic)
    worked = filter(is_worked_example, vectors_in(topic))
    return blocks(
        f"## {title}",
        introduction,
        figure,
        *(folded_example(vector, "See it played") for vector in worked),
        *(_clause(clause, invariants) for clause in clauses_in(topic)),
    )


def _contents(plugin: GamePlugin) -> str:
    titles = [title_and_text(topic)[0] for topic in plugin.rules.topics]
    links = (f"[{title}](#{slugify(title, '-')})" for title in titles)
    return box('class="jump"', "\n".join(links))


def notice() -> str:
    """What a reader has to know before trusting a page."""
    return box(
        'class="notice"',
        "**Unofficial.** The words and pictures are our own, and the tiles and cards are "
        "[stand-ins](/sources.md#stand-ins). Every rule has a "
        "[label](/sources.md#labels) that says where it comes from.",
    )


def rules(plugin: GamePlugin, invariants: Sequence[Invariant]) -> str:
    """The game's introduction, and each topic with its clauses."""
    site = SITES[plugin.rules.name]
    figures = site.figures(moments)
    package = plugin.rules.topics[0].__package__ or ""
    values = inspect.getsource(sys.modules[f"{package}.state"])
    return blocks(
        title_and_text(sys.modules[package])[1],
        folded_example(vector_named(site.first_look), "A first look"),
        _contents(plugin),
        *(_topic(topic, figures.get(topic, ""), invariants) for topic in plugin.rules.topics),
        "---",
        fold(
            "For programmers: the values that the code on this page works on",
            fenced(values, "python"),
            attributes='class="aside"',
        ),
    )
