"""Writes the index that the site's search box loads: the rules, and every other page's sections."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from attrs import asdict

from rainforest._games import GAMES
from rainforest._io.values import Object
from rainforest._replay_page import script_json
from rainforest._search import corpus, language
from rainforest._search.ranking import WEIGHTS

_ARTICLE = re.compile(r"<article\b.*</article>", re.DOTALL)
_HEADING = re.compile(r'<h[1-4][^>]* id="([^"]+)"[^>]*>(.*?)</h[1-4]>', re.DOTALL)
_UNSEARCHED = re.compile(r'<(svg|details|noscript|a(?= [^>]*class="headerlink"))\b.*?</\1>', re.S)


def _plain_text(html: str) -> str:
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def _sections(site: Path) -> Iterator[Object]:
    """Yield each heading of a built site, with its address, its page's title and its text."""
    for path in sorted(site.rglob("*.html")):
        # A rules page is found rule by rule instead.
        article = path.name != "rules.html" and _ARTICLE.search(path.read_text("utf-8"))
        _, *parts = _HEADING.split(_UNSEARCHED.sub("", article[0] if article else ""))
        for anchor, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            is_python_name = anchor.startswith("rainforest.")
            yield {
                "address": f"{path.relative_to(site).as_posix()}#{anchor}",
                "page": _plain_text(parts[1]),
                "title": anchor if is_python_name else _plain_text(title),
                "text": _plain_text(body),
            }


def _rules() -> Object:
    """Return the rules, word lists and weights that the site's search script needs, as JSON.

    With them, `ranking.js` ranks the rules as `rainforest explain` does.
    """
    searched = corpus()
    return {
        "language": {
            "ignored": sorted(searched.language.ignored),
            "minor": sorted(searched.language.minor),
            "meanings": searched.language.meanings,
            "endings": language.ENDINGS,
            "negation": language.NEGATION,
            "longestPhrase": language.LONGEST_PHRASE,
            "longestWord": language.LONGEST_WORD,
            "shortWord": language.SHORT_WORD,
        },
        "weights": asdict(WEIGHTS),
        "games": {name: plugin.rules.title for name, plugin in GAMES.items()},
        "gameWords": searched.game_words,
        "rules": [
            {"id": clause.id, "rule": clause.rule, "status": clause.status.value, "lines": lines}
            for clause, lines in searched.rules
        ],
        "unanswered": searched.unanswered,
    }


def write_search_index(site: Path) -> None:
    """Index the pages of a built site, and write the index into that folder as a script."""
    index = script_json(_rules() | {"pages": list(_sections(site))})
    (site / "assets/search/index.js").write_text(f"window.RainforestIndex={index};\n", "utf-8")
