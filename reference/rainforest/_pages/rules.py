"""A game's rules page: the spec's modules in reading order."""

import inspect
import sys
from types import ModuleType

from markdown.extensions.toc import slugify

from rainforest._core.kit import Kit
from rainforest._pages.code import clauses_in, code_of, title_and_text, used_by
from rainforest._pages.markup import (
    badge,
    blocks,
    box,
    clause_links,
    fenced,
    fold,
    game_of,
    source_link,
)
from rainforest_spec.clause import Clause


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {text}" if text else ""


def _readings(clause: Clause) -> str:
    if not (ruling := clause.ruling):
        return ""
    url = f"/{game_of(clause.id)}/rulings.md#{ruling.name}"
    return f"[The readings of `{ruling.name}`, and our reason]({url})"


def _clause(clause: Clause) -> str:
    code = code_of(clause.id)
    # The rule is a heading so that search finds it, and a deep one so that the contents do not.
    return box(
        'class="clause"',
        f"#### {clause.rule} {{#{clause.id} aria-level=3}}",
        clause.text.partition("\n\n")[2],
        _readings(clause),
        fold(
            f"{badge(clause.status)} <span>{clause.section}</span>",
            _labelled("Clause", f"[`{clause.id}`](#{clause.id})"),
            box(
                "data-search-exclude",
                _labelled("Sources", "; ".join(map(source_link, clause.sources))),
                fenced(code.text, "python"),
                _labelled("Uses", clause_links(code.uses)),
                _labelled("Used by", clause_links(used_by(clause.id))),
            ),
            attributes='class="about"',
        ),
    )


def _topic(topic: ModuleType) -> str:
    title, introduction = title_and_text(topic)
    return blocks(f"## {title}", introduction, *map(_clause, clauses_in(topic)))


def _contents(kit: Kit) -> str:
    titles = [title_and_text(topic)[0] for topic in kit.topics]
    links = (f"[{title}](#{slugify(title, '-')})" for title in titles)
    return box('class="jump" data-search-exclude', "\n".join(links))


def rules(kit: Kit) -> str:
    """The game's introduction, and each topic with its clauses."""
    package = kit.topics[0].__package__ or ""
    values = inspect.getsource(sys.modules[f"{package}.state"])
    return blocks(
        title_and_text(sys.modules[package])[1],
        _contents(kit),
        *map(_topic, kit.topics),
        "---",
        fold(
            "For programmers: the values that the code on this page works on",
            fenced(values, "python"),
            attributes='class="aside" data-search-exclude',
        ),
    )
