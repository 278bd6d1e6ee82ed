"""Finding directives and clause links in a page."""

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
from rainforest._plugin import GamePlugin
from rainforest_site.pages import (
    commands,
    diagrams,
    downloads,
    examples,
    guide,
    invariants,
    readings,
    rules,
    rulings,
    tables,
    transcript,
)
from rainforest_site.pages.games import SITES
from rainforest_site.pages.markup import clause_url
from rainforest_spec.clause import CLAUSES

Directive = Callable[[], str]

_DIRECTIVE = re.compile(r"\{\{ *([\w -]+?) *\}\}")
_CLAUSE_LINK = rf"\[\[((?:{'|'.join(GAMES)})\.[\w.-]+)\]\]"


def directives(known: Sequence[invariants.Invariant]) -> dict[str, Directive]:
    """Each directive, by the words between its braces."""
    by_game: dict[str, Callable[[GamePlugin], str]] = {
        "rules": lambda plugin: rules.rules(plugin, known),
        "invariants": lambda plugin: invariants.invariants(plugin, known),
        "guide": guide.guide,
        "examples": examples.examples,
        "rulings": rulings.rulings,
        "readings": readings.readings,
        "flow": diagrams.flow,
        "sections": tables.sections,
        "sight": tables.sight,
        "stand-in": tables.stand_in,
        "transcript": transcript.transcript,
    }
    general: dict[str, Directive] = {
        "commands": commands.commands,
        "downloads": downloads.downloads,
        "notice": rules.notice,
        "sources": tables.sources,
        "statuses": tables.statuses,
    }
    for plugin in GAMES.values():
        general |= SITES[plugin.rules.name].directives
    return general | {
        f"{name} {plugin.rules.name}": partial(write, plugin)
        for name, write in by_game.items()
        for plugin in GAMES.values()
    }


class _Directives(Preprocessor):
    def __init__(self, md: Markdown, known: Mapping[str, Directive]) -> None:
        super().__init__(md)
        self.known = known

    def run(self, lines: list[str]) -> list[str]:
        return "\n".join(map(self._expanded, lines)).split("\n")

    def _expanded(self, line: str) -> str:
        found = _DIRECTIVE.fullmatch(line.rstrip())
        if not found:
            return line
        if found[1] not in self.known:
            raise ValueError(f"there is no directive {line}; there are: {', '.join(self.known)}")
        return f"\n{self.known[found[1]]()}\n"


class _ClauseLinks(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        if m[1] not in CLAUSES:
            raise ValueError(f"{m[0]} links to a clause that does not exist")
        link = Element("a", href=clause_url(m[1]), title=CLAUSES[m[1]].rule)
        SubElement(link, "code").text = AtomicString(m[1])
        return link, m.start(), m.end()


class Pages(Extension):
    """The extension. Its one option, `invariants`, has those of the state machines."""

    def __init__(self, **options: Any) -> None:
        self.config = {"invariants": [[], "The invariants to show"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        known = directives(self.getConfig("invariants"))
        # Before white space is tidied and fenced code is set aside, since directives write both.
        md.preprocessors.register(_Directives(md, known), "rainforest-directives", 35)
        # After code spans and before ordinary links.
        md.inlinePatterns.register(_ClauseLinks(_CLAUSE_LINK, md), "rainforest-clauses", 175)
