"""Writes the small pieces of Markdown that many pages need.

Links start at the top of `docs/`. MkDocs makes them relative, and checks them.
"""

from collections.abc import Iterable, Sequence

from rainforest._engine.rulings import game_of
from rainforest_spec.clause import CLAUSES, Source, Status


def clause_url(id: str) -> str:
    """Return the address of a clause on its game's rules page."""
    return f"/{game_of(id)}/rules.md#{id}"


def clause_links(ids: Iterable[str]) -> str:
    """Return links to clauses, each with its short id as the text and its rule as a tooltip."""
    return ", ".join(f'[{id.partition(".")[2]}]({clause_url(id)} "{_tooltip(id)}")' for id in ids)


def _tooltip(id: str) -> str:
    return CLAUSES[id].rule.replace("`", "").replace('"', "'")


def source_link(source: Source) -> str:
    """Return Markdown for a fact from outside the rulebook, with a link to its website."""
    return f"{source.fact} ([{source.url.split('/')[2].removeprefix('www.')}]({source.url}))"


def badge(status: Status) -> str:
    """Return the HTML badge for a clause's status, which says where the rule comes from."""
    return f'<span class="status status-{status.value}">{status.value}</span>'


def figure(svg: str, caption: str = "") -> str:
    """Return an HTML figure with a picture and its caption, which is HTML too."""
    drawing = svg.replace("\n", "")
    below = caption and f"<figcaption>{caption}</figcaption>"
    return f"<figure>{drawing}{below}</figure>"


def blocks(*parts: str) -> str:
    """Join blocks of Markdown with blank lines, leaving out the empty blocks."""
    return "\n\n".join(filter(None, parts))


def bullets(items: Iterable[str]) -> str:
    """Return a bulleted Markdown list."""
    return "\n".join(f"- {item}" for item in items)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a Markdown table with these column headings and rows."""
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def box(attributes: str, *parts: str) -> str:
    """Wrap blocks of Markdown in a `div` that has these HTML attributes."""
    return blocks(f'<div {attributes} markdown="1">', *parts, "</div>")


def fold(summary: str, *parts: str, attributes: str = "") -> str:
    """Return Markdown `parts` collapsed in a `details` element, under the HTML `summary`."""
    opening = f'<details {attributes} markdown="1">\n<summary>{summary}</summary>'
    return blocks(opening, *parts, "</details>")


def fenced(code: str, language: str) -> str:
    """Return a fenced block of code."""
    return f"```{language}\n{code.rstrip()}\n```"
