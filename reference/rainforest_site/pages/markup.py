"""Small pieces of Markdown that many pages need.

Links start at the top of `docs/`. MkDocs makes them relative, and checks them.
"""

from collections.abc import Iterable, Sequence

from rainforest._engine.rulings import game_of
from rainforest_spec.clause import CLAUSES, Source, Status


def clause_url(id: str) -> str:
    """Where a clause is."""
    return f"/{game_of(id)}/rules.md#{id}"


def clause_links(ids: Iterable[str]) -> str:
    """Links to clauses, each under its id without the game, with its rule as a tooltip."""
    return ", ".join(f'[{id.partition(".")[2]}]({clause_url(id)} "{_tooltip(id)}")' for id in ids)


def _tooltip(id: str) -> str:
    return CLAUSES[id].rule.replace("`", "").replace('"', "'")


def source_link(source: Source) -> str:
    """A fact, and the site that it comes from."""
    return f"{source.fact} ([{source.url.split('/')[2].removeprefix('www.')}]({source.url}))"


def badge(status: Status) -> str:
    """A clause's status, as a label."""
    return f'<span class="status status-{status.value}">{status.value}</span>'


def figure(svg: str, caption: str = "") -> str:
    """A picture with its caption, which is HTML."""
    drawing = svg.replace("\n", "")
    below = caption and f"<figcaption>{caption}</figcaption>"
    return f"<figure>{drawing}{below}</figure>"


def blocks(*parts: str) -> str:
    """Blocks of Markdown, one after another. Empty ones are dropped."""
    return "\n\n".join(filter(None, parts))


def bullets(items: Iterable[str]) -> str:
    """A list."""
    return "\n".join(f"- {item}" for item in items)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table."""
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def box(attributes: str, *parts: str) -> str:
    """Markdown inside a `div`."""
    return blocks(f'<div {attributes} markdown="1">', *parts, "</div>")


def fold(summary: str, *parts: str, attributes: str = "") -> str:
    """Markdown that is folded away under a summary, which is HTML."""
    opening = f'<details {attributes} markdown="1">\n<summary>{summary}</summary>'
    return blocks(opening, *parts, "</details>")


def fenced(code: str, language: str) -> str:
    """A block of code."""
    return f"```{language}\n{code.rstrip()}\n```"
