"""The parts that both games' SVG pictures share.

A picture has one element a line, so that a replay can store only the lines that change.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import groupby, takewhile

from rainforest._io.safe_output import plain

WIDTH = 400
DARK = "#20261f"
CREAM = "#fffaeb"
_MOST_KEPT = 30
_SQUEEZE = 1.3
"""How much wider than its room a text may be, and still be squeezed into it."""

_LIGHT_THEME = "--paper:#f6f4ea;--ink:#20261f;--soft:#575f55;--line:#c5c7b6;--mark:#e3e8c8"
_DARK_THEME = "--paper:#2a342f;--ink:#eef0e6;--soft:#b4bdb0;--line:#5e6a62;--mark:#41543f"

# Tiles and cards keep their colours, as on a table. Only the table follows the reader's theme:
# the site's switch where there is one, and otherwise the system's.
_STYLE = (
    f".rf{{{_LIGHT_THEME};font-family:system-ui,sans-serif;max-width:100%;height:auto}}"
    f"@media screen and (prefers-color-scheme:dark){{.rf{{{_DARK_THEME}}}}}"
    f"[data-md-color-scheme=default] .rf{{{_LIGHT_THEME}}}"
    f"@media screen{{[data-md-color-scheme=slate] .rf{{{_DARK_THEME}}}}}"
    ".rf .paper{fill:var(--paper)}.rf .ink{fill:var(--ink)}.rf .soft{fill:var(--soft)}"
    ".rf .mark{fill:var(--mark)}.rf .line{stroke:var(--line)}.rf .pen{stroke:var(--ink)}"
)


def safe(words: str) -> str:
    """Anybody's text, fit to stand in an element or an attribute."""
    return escape(plain(words))


def width_of(words: str, size: float, bold: bool = False) -> float:
    """About how wide a text is, on the generous side, since the reader's font is unknown."""

    def ems(letter: str) -> float:
        if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
            return 1
        return 0.36 if letter in " .,:;'ijlft" else 0.72 if letter.isupper() else 0.62

    return size * sum(map(ems, words)) * (1.1 if bold else 1)


def wrapped(words: str, size: float, room: float, most: int = 4) -> list[str]:
    """Bold words as lines that fit their `room`. The last of the `most` lines has all the rest."""
    lines: list[str] = []
    for word in words.split():
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size, True) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=64)
def kept_apart(names: tuple[str, ...], size: float, room: float) -> tuple[str, ...]:
    """Names cut to fit their `room`. Those that begin alike keep the places where they part."""

    def fits(name: str) -> bool:
        return width_of(name, size, bold=True) <= _SQUEEZE * room

    def cut(name: str) -> str:
        shared = {_alike_for(name, other) for other in names if other != name}
        partings = sorted({0, *shared})
        longest_first = (_excerpts(name, partings, length) for length in range(_MOST_KEPT, 0, -1))
        return next(filter(fits, longest_first), name)

    return tuple(name if fits(name) else cut(name) for name in names)


def _alike_for(name: str, other: str) -> int:
    """How many letters two names share before they part."""
    return len(list(takewhile(bool, map(str.__eq__, name, other))))


def _excerpts(name: str, starts: Iterable[int], length: int) -> str:
    """The letters of a name around each of these places, with an ellipsis for each gap."""
    kept: set[int] = set()
    for start in starts:
        first = max(0, min(start, len(name) - length))
        kept.update(range(first, first + length))
    runs = groupby(range(len(name)), kept.__contains__)
    return "".join("".join(name[n] for n in run) if is_kept else "…" for is_kept, run in runs)


@lru_cache(maxsize=4096)
def text(
    x: float,
    y: float,
    words: str,
    size: float = 13,
    *,
    paint: str = "ink",
    anchor: str = "start",
    bold: bool = False,
    room: float = WIDTH - 20,
) -> str:
    """A line of text, squeezed a little or else cut short if it needs more than its `room`.

    `paint` is `ink` or `soft`, which follow the theme, or a fixed colour.
    """
    words = plain(words)
    if width_of(words, size, bold) > _SQUEEZE * room:
        words = words[: int(room)]
        while width_of(f"{words}…", size, bold) > _SQUEEZE * room and words:
            words = words[:-1]
        words += "…"
    style = f'fill="{paint}"' if paint.startswith("#") else f'class="{paint}"'
    if anchor != "start":
        style += f' text-anchor="{anchor}"'
    if bold:
        style += ' font-weight="700"'
    if width_of(words, size, bold) > (1 if bold else 1.08) * room:
        style += f' textLength="{room:g}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" {style}>{escape(words)}</text>'


@lru_cache(maxsize=4096)
def use(name: str, x: float = 0, y: float = 0, scale: float = 1, extra: str = "") -> str:
    """One of the picture's drawings, with its middle on a point."""
    moves = [f"translate({x:.4g} {y:.4g})"] if x or y else []
    if scale != 1:
        moves.append(f"scale({scale:.3g})")
    transform = f' transform="{" ".join(moves)}"' if moves else ""
    return f'<use href="#rf-{name}"{transform}{extra and " "}{extra}/>'


def band(y: float, height: float) -> str:
    """A strip across the picture that picks out a row."""
    place = f'x="4" y="{y:g}" width="{WIDTH - 8}" height="{height}"'
    return f'<rect class="mark" fill="#e3e8c8" {place} rx="6"/>'


def document(
    title: str, description: str, height: float, drawings: Mapping[str, str], parts: Iterable[str]
) -> str:
    """A whole picture, on a background of its own, with its text alternative."""
    shapes = "".join(f'<g id="rf-{name}">{shape}</g>' for name, shape in drawings.items())
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="rf" role="img" '
            f'viewBox="0 0 {WIDTH} {height:g}" width="{WIDTH}" height="{height:g}">',
            f"<title>{safe(title)}</title>",
            f"<desc>{safe(description)}</desc>",
            f"<style>{_STYLE}</style><defs>{shapes}</defs>",
            '<rect class="paper" fill="#f6f4ea" width="100%" height="100%" rx="10"/>',
            *parts,
            "</svg>",
        ]
    )
