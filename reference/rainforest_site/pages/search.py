"""What the site's search box looks in: the rules, and the sections of every other page.

It is made from the sources, so it is the same whichever program builds the site.
"""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path

from griffe import GriffeLoader
from markdown import markdown

from rainforest._games import GAMES
from rainforest._io.values import Object
from rainforest._replay_page import script_json
from rainforest._search import search_data

_EXTENSIONS = (
    "meta",
    "rainforest_site.pages",
    "attr_list",
    "md_in_html",
    "toc",
    "pymdownx.superfences",
)
_HEADING = re.compile(r'<h[1-4][^>]* id="([^"]+)"[^>]*>(.*?)</h[1-4]>', re.DOTALL)
_UNSEARCHED = re.compile(r"<(svg|details|noscript)\b.*?</\1>", re.DOTALL)
_API = re.compile(r"^::: (\S+)\n(?:.*options:\n.*members: \[(.*)\])?", re.MULTILINE)


def _text(html: str) -> str:
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def _sections(source: str) -> Iterator[tuple[str, str, str]]:
    """Each heading's anchor and title, and the text under it."""
    html = markdown(source, extensions=_EXTENSIONS)
    _, *parts = _HEADING.split(_UNSEARCHED.sub("", html))
    for anchor, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        yield anchor, _text(title), _text(body)


@cache
def _loader() -> GriffeLoader:
    """The packages, read without being run, since an adapter's library may not be installed."""
    loader = GriffeLoader()
    loader.load("rainforest_spec")
    loader.load("rainforest")
    return loader


def _api(source: str) -> Iterator[tuple[str, str, str]]:
    """The same for each name that mkdocstrings is asked to show. A class has its members' names."""
    for name, chosen in _API.findall(source):
        module = _loader().modules_collection[name]
        for each in chosen.split(", ") if chosen else map(str, module.exports or ()):
            member = module[each]
            if member.is_class or member.is_function:
                inside = [part for part in member.all_members if not part.startswith("_")]
                words = [member.docstring.value if member.docstring else "", *inside]
                yield f"{name}.{each}", f"{name}.{each}", " ".join(words)


def _pages(docs: Path) -> Iterator[Object]:
    for path in sorted(docs.rglob("*.md")):
        address = path.relative_to(docs).with_suffix(".html")
        # A rules page is found rule by rule, and the sample programs are no pages.
        if path.name == "rules.md" or address.parts[0] == "examples":
            continue
        source = path.read_text("utf-8")
        sections = [*_sections(source), *_api(source)]
        for anchor, title, text in sections:
            place = f"{address.as_posix()}#{anchor}"
            yield {"address": place, "page": sections[0][1], "title": title, "text": text}


def search_files(docs: Path) -> Iterator[tuple[str, bytes]]:
    """The index, after its path in the site."""
    games = {plugin.rules.name: plugin.rules.title for plugin in GAMES.values()}
    index = search_data() | {"games": games, "pages": list(_pages(docs))}
    yield "assets/search/index.js", f"window.RainforestIndex={script_json(index)};\n".encode()
