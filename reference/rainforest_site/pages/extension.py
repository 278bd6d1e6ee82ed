"""Finds the directives and the links to clauses in a page, and replaces them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.util import AtomicString

from rainforest._games import GAMES
from rainforest_site.pages import costa_rica, tables, tropico
from rainforest_site.pages.commands import commands
from rainforest_site.pages.downloads import downloads
from rainforest_site.pages.examples import examples
from rainforest_site.pages.flow_chart import flow_chart
from rainforest_site.pages.game import GamePages
from rainforest_site.pages.guide import guide
from rainforest_site.pages.invariants import Invariant, invariants
from rainforest_site.pages.markup import clause_url
from rainforest_site.pages.rules import notice, rules
from rainforest_site.pages.rulings import rulings
from rainforest_site.pages.transcript import transcript
from rainforest_spec.clause import CLAUSES

Directive = Callable[[], str]
"""A function that returns the Markdown to put in the place of a directive."""

GAME_PAGES = (costa_rica.PAGES, tropico.PAGES)

_DIRECTIVE = re.compile(r"\{\{ *([\w -]+?) *\}\}")
_CLAUSE_LINK = rf"\[\[((?:{'|'.join(GAMES)})\.[\w.-]+)\]\]"


def directives(known: Sequence[Invariant]) -> dict[str, Directive]:
    """Return, by name, the function that writes the Markdown for each placeholder in the pages.

    A placeholder's name is the words between its braces. `known` are the invariants to list.
    """
    general: dict[str, Directive] = {
        "commands": commands,
        "coordinates": costa_rica.coordinates,
        "downloads": downloads,
        "invariants": lambda: invariants(known),
        "notice": notice,
        "sources": tables.sources,
        "statuses": tables.statuses,
    }
    for_a_game: dict[str, Callable[[GamePages], str]] = {
        "cover": lambda pages: pages.cover(),
        "examples": examples,
        "flow": lambda pages: flow_chart(pages.flow_chart, pages.rules.title),
        "guide": guide,
        "readings": tables.readings,
        "rules": lambda pages: rules(pages, known),
        "rulings": rulings,
        "sections": tables.sections,
        "sight": tables.visibility,
        "stand-in": tables.stand_in,
        "transcript": transcript,
    }
    return general | {
        f"{name} {pages.rules.name}": partial(write, pages)
        for name, write in for_a_game.items()
        for pages in GAME_PAGES
    }


class _Directives(Preprocessor):
    """This preprocessor replaces each line that is a directive with generated Markdown."""

    def __init__(self, md: Markdown, known: Mapping[str, Directive]) -> None:
        super().__init__(md)
        self.known = known

    def run(self, lines: list[str]) -> list[str]:
        return "\n".join(map(self._expanded, lines)).split("\n")

    def _expanded(self, line: str) -> str:
        """Return the Markdown for a `{{ name }}` line, and any other line unchanged.

        Raise `ValueError` if the name is not a known directive.
        """
        found = _DIRECTIVE.fullmatch(line.rstrip())
        if not found:
            return line
        if found[1] not in self.known:
            raise ValueError(f"there is no directive {line}; there are: {', '.join(self.known)}")
        return f"\n{self.known[found[1]]()}\n"


class _ClauseLinks(InlineProcessor):
    """This processor replaces each clause id in double brackets with a link to the clause."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        if m[1] not in CLAUSES:
            raise ValueError(f"{m[0]} links to a clause that does not exist")
        link = Element("a", href=clause_url(m[1]), title=CLAUSES[m[1]].rule)
        SubElement(link, "code").text = AtomicString(m[1])
        return link, m.start(), m.end()


class Pages(Extension):
    """The Markdown extension. Its option `invariants` lists the state machines' invariants."""

    def __init__(self, **options: Any) -> None:
        self.config = {"invariants": [[], "The invariants to show"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        known = directives(self.getConfig("invariants"))
        # Before white space is tidied and fenced code is set aside, since directives write both.
        md.preprocessors.register(_Directives(md, known), "rainforest-directives", 35)
        # After code spans and before ordinary links.
        md.inlinePatterns.register(_ClauseLinks(_CLAUSE_LINK, md), "rainforest-clauses", 175)
