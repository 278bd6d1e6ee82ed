"""The parts that both games' SVG pictures share.

A picture has one element a line, so that a replay can store only the lines that change.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import groupby
from os.path import commonprefix

from rainforest._io.safe_output import plain

WIDTH = 400
DARK = "#20261f"
CREAM = "#fffaeb"
_MAX_EXCERPT = 30
_MAX_SQUEEZE = 1.3
"""A text up to this many times too wide is squeezed to fit. A wider text is cut short."""

_LIGHT_THEME = "--paper:#f6f4ea;--ink:#20261f;--soft:#575f55;--line:#c5c7b6;--mark:#e3e8c8"
_DARK_THEME = "--paper:#2a342f;--ink:#eef0e6;--soft:#b4bdb0;--line:#5e6a62;--mark:#41543f"

# Tiles and cards keep their colours. Only the background follows the reader's theme:
# the site's switch where there is one, and otherwise the system's.
_STYLE = (
    f".rf{{{_LIGHT_THEME};font-family:system-ui,sans-serif;max-width:100%;height:auto}}"
    f"@media screen and (prefers-color-scheme:dark){{.rf{{{_DARK_THEME}}}}}"
    f"[data-md-color-scheme=default] .rf{{{_LIGHT_THEME}}}"
    f"@media screen{{[data-md-color-scheme=slate] .rf{{{_DARK_THEME}}}}}"
    ".rf .paper{fill:var(--paper)}.rf .ink{fill:var(--ink)}.rf .soft{fill:var(--soft)}"
    ".rf .mark{fill:var(--mark)}.rf .line{stroke:var(--line)}.rf .pen{stroke:var(--ink)}"
)


def escaped(words: str) -> str:
    """Escape a user's text for use in an HTML or SVG element or attribute."""
    return escape(plain(words))


def width_of(words: str, size: float, bold: bool = False) -> float:
    """Estimate a text's width in pixels. The estimate is high, as the reader's font is unknown."""

    def ems(letter: str) -> float:
        if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
            return 1
        return 0.36 if letter in " .,:;'ijlft" else 0.72 if letter.isupper() else 0.62

    return size * sum(map(ems, words)) * (1.1 if bold else 1)


def wrapped(words: str, size: float, room: float, max_lines: int = 4) -> list[str]:
    """Wrap bold text into lines `room` pixels wide. The last allowed line takes all the rest."""
    lines: list[str] = []
    for word in words.split():
        if lines and (
            len(lines) == max_lines or width_of(f"{lines[-1]} {word}", size, True) <= room
        ):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=64)
def shorten_names(names: tuple[str, ...], size: float, room: float) -> tuple[str, ...]:
    """Shorten names to `room` pixels of bold text, keeping the letters that tell them apart."""

    def fits(name: str) -> bool:
        return width_of(name, size, bold=True) <= _MAX_SQUEEZE * room

    def cut(name: str) -> str:
        shared = {len(commonprefix([name, each])) for each in set(names) - {name}}  # noqa: RUF071
        differences = sorted({0, *shared})
        longest_first = (
            _excerpts(name, differences, length) for length in range(_MAX_EXCERPT, 0, -1)
        )
        return next(filter(fits, longest_first), name)

    return tuple(name if fits(name) else cut(name) for name in names)


def _excerpts(name: str, starts: Iterable[int], length: int) -> str:
    """Abbreviate a name, keeping `length` letters at each index in `starts` and "…" for gaps."""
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
    """Return an SVG line of text, squeezed or else cut short if it is wider than `room` pixels.

    `paint` is `ink` or `soft`, which follow the reader's theme, or a fixed colour.
    """
    words = plain(words)
    if width_of(words, size, bold) > _MAX_SQUEEZE * room:
        words = words[: int(room)]
        while width_of(f"{words}…", size, bold) > _MAX_SQUEEZE * room and words:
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
    """Return an SVG `<use>` element that draws shape `name` at (x, y), with `extra` attributes."""
    moves = [f"translate({x:.4g} {y:.4g})"] if x or y else []
    if scale != 1:
        moves.append(f"scale({scale:.3g})")
    transform = f' transform="{" ".join(moves)}"' if moves else ""
    return f'<use href="#rf-{name}"{transform}{extra and " "}{extra}/>'


def row_highlight(y: float, height: float) -> str:
    """Return an SVG strip across the picture that highlights one row."""
    place = f'x="4" y="{y:g}" width="{WIDTH - 8}" height="{height}"'
    return f'<rect class="mark" fill="#e3e8c8" {place} rx="6"/>'


def document(
    title: str, description: str, height: float, drawings: Mapping[str, str], parts: Iterable[str]
) -> str:
    """Return a whole SVG picture of these `parts`, with a background and a text alternative.

    `drawings` are the shapes that the parts place with `use`, by name.
    """
    shapes = "".join(f'<g id="rf-{name}">{shape}</g>' for name, shape in drawings.items())
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="rf" role="img" '
            f'viewBox="0 0 {WIDTH} {height:g}" width="{WIDTH}" height="{height:g}">',
            f"<title>{escaped(title)}</title>",
            f"<desc>{escaped(description)}</desc>",
            f"<style>{_STYLE}</style><defs>{shapes}</defs>",
            '<rect class="paper" fill="#f6f4ea" width="100%" height="100%" rx="10"/>',
            *parts,
            "</svg>",
        ]
    )
