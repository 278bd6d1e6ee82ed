"""Writes a game's rules page, which has the modules of the spec in reading order."""

import inspect
from collections.abc import Sequence
from types import ModuleType

from markdown.extensions.toc import slugify

from rainforest._engine.rulings import clauses_in, game_of
from rainforest_site.pages.examples import (
    folded_example,
    is_worked_example,
    vector_link,
    vector_named,
    vectors_about,
    vectors_in,
)
from rainforest_site.pages.game import GamePages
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
from rainforest_site.pages.source_code import code_of, title_and_text, used_by
from rainforest_spec.clause import Clause, Status

_MOST_EXAMPLES = 5
"""How many examples a clause links to. The page of examples has the rest."""


def _field(label: str, text: str) -> str:
    """Return Markdown with `text` after a bold label, or "" if `text` is empty."""
    return f"**{label}:** {text}" if text else ""


def _list_field(label: str, items: Sequence[str]) -> str:
    """Return a Markdown bullet list under a bold label, or "" if there are no items."""
    return blocks(f"**{label}:**", bullets(items)) if items else ""


def _other_readings(clause: Clause) -> str:
    """Return Markdown that lists a clause's non-default readings, or "" if it has none."""
    if not (ruling := clause.ruling):
        return ""
    url = f"/{game_of(clause.id)}/rulings.md#{ruling.name}"
    return box(
        'class="others"',
        "Or agree on another reading before you start:",
        bullets(rule for name, rule in ruling.readings.items() if name != ruling.default),
        f"[Why the rule above is our default, and how much the choice matters]({url})",
    )


def _origin(clause: Clause, invariants: Sequence[Invariant]) -> str:
    """Return Markdown that says where a clause comes from, and unfolds to its examples and code."""
    code = code_of(clause.id)
    origin = "Rulebook" if clause.status in (Status.STATED, Status.DERIVED) else "Fills a gap in"
    section = clause.section.rpartition(": ")[2]  # a subsection's own name is enough
    examples = [vector_link(each) for each in vectors_about(clause.id)[:_MOST_EXAMPLES]]
    return fold(
        f"<small>{badge(clause.status)} {origin}: {section}</small>",
        _field("Clause", f"[`{clause.id}`](#{clause.id})"),
        _field("Sources", "; ".join(map(source_link, clause.sources))),
        _list_field("Examples", examples),
        _list_field("Guarded by", [each.link for each in invariants if clause.id in each.clauses]),
        fenced(code.text, "python"),
        _field("Uses", clause_links(code.uses)),
        _field("Used by", clause_links(used_by(clause.id))),
        attributes='class="about"',
    )


def _clause(clause: Clause, invariants: Sequence[Invariant]) -> str:
    """Return the Markdown for one clause on the rules page.

    The rule and its plain notes come first, then a label that says where they come from, then the
    notes that have labels of their own, and last any other readings of the rule.
    """
    # The rule is a heading so that it has a link, and a deep one so that the contents omit it.
    return box(
        'class="clause"',
        f"#### {clause.rule} {{#{clause.id} aria-level=3}}",
        *(note.text for note in clause.notes if not note.status),
        _origin(clause, invariants),
        *(
            box('class="labelled-note"', f"{badge(note.status)} {note.text}")
            for note in clause.notes
            if note.status
        ),
        _other_readings(clause),
    )


def _topic(topic: ModuleType, pages: GamePages, invariants: Sequence[Invariant]) -> str:
    """Return the Markdown for one module of the spec: its introduction, examples and clauses."""
    title, introduction = title_and_text(topic)
    worked = filter(is_worked_example, vectors_in(topic))
    return blocks(
        f"## {title}",
        introduction,
        pages.topic_figures[topic]() if topic in pages.topic_figures else "",
        *(folded_example(vector, "See it played") for vector in worked),
        *(_clause(clause, invariants) for clause in clauses_in(topic)),
    )


def _contents(topics: Sequence[ModuleType]) -> str:
    titles = [title_and_text(topic)[0] for topic in topics]
    links = (f"[{title}](#{slugify(title, '-')})" for title in titles)
    return box('class="jump"', "\n".join(links))


def notice() -> str:
    """Return the notice that tells a reader that the pages are unofficial."""
    return box(
        'class="notice"',
        "**Unofficial.** The words and pictures are our own, and the tiles and cards are "
        "[stand-ins](/sources.md#stand-ins). Every rule has a "
        "[label](/sources.md#labels) that says where it comes from.",
    )


def rules(pages: GamePages, invariants: Sequence[Invariant]) -> str:
    """Return a game's rules as Markdown: the introduction, and each topic with its clauses."""
    return blocks(
        title_and_text(pages.spec)[1],
        folded_example(vector_named(pages.first_look), "A first look"),
        _contents(pages.rules.topics),
        *(_topic(topic, pages, invariants) for topic in pages.rules.topics),
        "---",
        fold(
            "For programmers: the values that the code on this page works on",
            fenced(inspect.getsource(pages.spec.state), "python"),
            attributes='class="aside"',
        ),
    )
