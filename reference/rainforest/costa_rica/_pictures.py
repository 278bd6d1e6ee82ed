"""Draws Costa Rica as text and as SVG. A picture uses only a view and public events."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rainforest._engine.drawing import (
    CREAM,
    DARK,
    WIDTH,
    document,
    row_highlight,
    shorten_names,
    text,
    use,
    wrapped,
)
from rainforest._engine.game import AnyGame
from rainforest._engine.terms import Terms
from rainforest.costa_rica._drawings import DRAWINGS, TERRAIN_COLORS
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica.board import DIRECTIONS, RADIUS, board_cells
from rainforest_spec.costa_rica.events import Abandoned, CutOff, Taken
from rainforest_spec.costa_rica.setup import starting_space
from rainforest_spec.costa_rica.state import Cell, Group, Pile, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.visibility import View
from rainforest_spec.wording import (
    Color,
    Phrase,
    Seat,
    Space,
    Word,
    Wording,
    joined,
    listing,
    on_space,
    players_named,
    sentence,
)

_TEXT_LEGEND = Phrase(
    "h w f: face-down {}, {}, {}   (1): flipped, ! a threat   G0: group", *map(Word, HABITATS)
)


def _cell_symbols(view: View) -> dict[Cell, str]:
    """Return the characters that stand for each occupied cell in the text picture."""
    marks = {cell: terrain[0] if terrain in HABITATS else "?" for cell, terrain in view.face_down}
    for order, (cell, tile) in enumerate(view.revealed, 1):
        marks[cell] = f"({order}{'!' if tile.threat else ')'}"
    return marks | {group.at: f"G{group.number}" for group in view.groups}


def _board_text(view: View) -> Iterator[Wording]:
    """Yield the lines of the board as text, each with the range of its coordinates."""
    marks, rim = _cell_symbols(view), RADIUS + 1
    for r in range(-rim, rim + 1):
        row = [(q, r) for q in range(-rim, rim + 1) if abs(q + r) <= rim]
        inner = row[1:-1] if abs(r) < rim else []
        cells = (marks.get(cell, "." if cell in inner else "").center(4) for cell in row)
        line = "  " * abs(r) + "".join(cells)
        if inner:
            yield Phrase("{:46}{} to {}", line, Space(inner[0]), Space(inner[-1]))
        elif line.strip():
            yield line.rstrip()


def _turn_line(view: View) -> Phrase:
    """Return a sentence that says whose turn it is, or who won."""
    if view.leader is None:
        return Phrase("The game is over, and won by {}.", players_named(view.winners))
    if not view.waiting:
        return sentence("{} leads, and is to flip a tile.", Seat(view.leader))
    choice = "take and name a colour" if view.forced else "take or pass"
    return sentence("{} leads; {} is to {}.", Seat(view.leader), Seat(view.waiting[0]), choice)


def _holding(view: View, color: int) -> Phrase:
    """Return text that lists the groups with a colour's explorers, and that colour's animals."""
    counts = Counter(animal for tile in view.piles[color] for animal in tile.animals)
    herds = [Phrase("{} {}", count, Word(species)) for species, count in counts.most_common()]
    groups = " ".join(f"G{group.number}" for group in view.groups if color in group.explorers)
    summary = Phrase("in {}; {}", groups or "no group", joined(", ", herds or ["no animals"]))
    return Phrase("{} {}", Color(color), summary) if len(view.piles) > view.players else summary


def picture(view: View) -> Phrase:
    """Return a view as text: the board and its legend, each player's score, and the round."""
    lines = [*_board_text(view), _TEXT_LEGEND]
    for seat, score in enumerate(view.scores):
        colors = (color for color in range(len(view.piles)) if owner(color, view.players) == seat)
        holdings = joined(" / ", (_holding(view, color) for color in colors))
        lines.append(sentence("{} (score {}): {}", Seat(seat), score, holdings))
    if view.exploring is not None:
        flipped = listing(Phrase("{} {}", Space(cell), tile) for cell, tile in view.revealed)
        lines.append(Phrase("Group {} has turned up {}.", view.exploring, flipped))
    return joined("\n", [*lines, _turn_line(view)])


SPACES = (*board_cells(RADIUS), *(starting_space(n, RADIUS) for n in range(len(DIRECTIONS))))
_BOARD_HEIGHT, _ROUND_HEIGHT, _ROW, _LINE = 384, 58, 22, 18


def _center(cell: Cell) -> tuple[float, float]:
    """Return the position of a cell's centre in the picture."""
    q, r = cell
    return WIDTH / 2 + 36 * q + 18 * r, 205 + 31.2 * r


def back(terrain: str, labelled: bool = False) -> str:
    """Return the SVG of a face-down tile, centred on the origin.

    If `labelled`, the terrain's symbol is shrunk to leave room for the cell's coordinates.
    """
    known = terrain in TERRAIN_COLORS
    symbol = use(terrain) if known else text(0, 5, "?", 14, paint=DARK, anchor="middle")
    if labelled:
        symbol = f'<g transform="translate(0 -8.5) scale(.62)">{symbol}</g>'
    fill = TERRAIN_COLORS.get(terrain, "#bfc2b8")
    return use("hex", extra=f'class="hex" fill="{fill}"') + symbol


@lru_cache(maxsize=256)
def front(tile: Tile) -> str:
    """Return the SVG of a face-up tile, centred on the origin."""
    edge = "#b81d13" if tile.threat else "#6d7466"
    parts = [use("hex", extra=f'class="hex" fill="{CREAM}" stroke="{edge}" stroke-width="1.6"')]
    # Equal tiles share one drawing, so it must not depend on the order of a pair.
    animals = [name for name in SPECIES for animal in tile.animals if animal == name]
    drop = 3 if tile.threat else 0
    if len(animals) == 2:
        parts += [use(animals[0], -7.5, drop, 0.4), use(animals[1], 7.5, drop, 0.4)]
    elif animals:
        parts.append(use(animals[0], 0, drop, 0.56 if tile.threat else 0.66))
    else:
        parts.append(text(0, 5, "?", 14, paint=DARK, anchor="middle"))
    return "".join(parts) + (use("threat", 0, -13, 0.38) if tile.threat else "")


@lru_cache(maxsize=1024)
def _group(group: Group, colors: int, exploring: bool) -> str:
    """Return the SVG of a group: its number, with its explorers in a ring around it.

    `colors` is the number of colours in play. If `exploring`, the group's outline is highlighted.
    """
    ring = 'class="mark pen" stroke-width="2"' if exploring else 'class="mark line"'
    parts = [f'<circle r="17" fill="#e3e8c8" {ring}/>']
    for color in group.explorers:
        angle = math.tau * (color / colors - 0.25)
        x, y = round(11.5 * math.cos(angle), 1), round(11.5 * math.sin(angle), 1)
        parts.append(use(f"explorer-{color}", x, y))
    parts.append(text(0, 4.3, str(group.number), 12, anchor="middle", bold=True))
    return f'<g data-group="{group.number}">{"".join(parts)}</g>'


@lru_cache(maxsize=2048)
def _space(cell: Cell, tile: Tile | str | None, group: str, label: str) -> str:
    """Return the SVG of one cell of the board, with any tile, group and text label on it.

    `tile` is a face-up tile, a face-down tile's terrain, or None. `group` is SVG, or "" for none.
    """
    if tile is None:
        inner = use("hex", extra='class="hex line" fill="transparent" stroke-dasharray="2 3"')
    else:
        inner = front(tile) if isinstance(tile, Tile) else back(tile, labelled=bool(label))
    if label and not group and not isinstance(tile, Tile):
        inner += text(
            0, 8 if tile else 4, label, 12, paint=DARK if tile else "ink", anchor="middle", room=31
        )
    x, y = _center(cell)
    place = f'data-cell="{cell[0]},{cell[1]}" transform="translate({x:g} {y:g})"'
    return f"<g {place}>{inner}{group}</g>"


def _path(view: View) -> str:
    """Return the SVG of this round's path: arrows between its tiles, and a ring on the last."""
    cells = [group.at for group in view.groups if group.number == view.exploring]
    ring = 'class="pen" fill="none" stroke-width="2.4"'
    arrows = [use("hex", *_center(at), 1.1, ring) for at, _ in view.revealed[-1:]]
    for (x, y), (to_x, to_y) in pairwise(map(_center, cells + [at for at, _ in view.revealed])):
        angle = round(math.degrees(math.atan2(to_y - y, to_x - x)))
        place = f"translate({(x + to_x) / 2:g} {(y + to_y) / 2:g}) rotate({angle})"
        arrows.append(use("arrow", extra=f'transform="{place}"'))
    return f'<g pointer-events="none">{"".join(arrows)}</g>'


def board(
    view: View, coordinates: bool, terms: Terms, cells: Sequence[Cell] = SPACES
) -> Iterator[str]:
    """Yield the SVG of each of these cells, and then of this round's path.

    If `coordinates` is True, cells are labelled in the user's coordinate system, from `terms`.
    """
    tiles: dict[Cell, Tile | str] = dict([*view.face_down, *view.revealed])
    groups = {g.at: _group(g, len(view.piles), g.number == view.exploring) for g in view.groups}
    labels = {cell: terms.cells.label(cell) for cell in SPACES} if coordinates else {}
    for cell in cells:
        yield _space(cell, tiles.get(cell), groups.get(cell, ""), labels.get(cell, ""))
    yield _path(view)


def legend(view: View, terms: Terms) -> Iterator[str]:
    """Yield the SVG legend of terrains and threats, and the number of discarded tiles."""
    for row, terrain in enumerate(TERRAIN_COLORS):
        y = 44 + 21 * row
        yield f'<g transform="translate(16 {y}) scale(.5)">{back(terrain)}</g>'
        yield text(28, y + 4, terms.say_word(terrain), 12, paint="soft", room=58)
    yield use("threat", 384, 44, 0.45) + text(371, 48, "threat", 12, paint="soft", anchor="end")
    lost = f"{len(view.discarded)} discarded" if view.discarded else ""
    yield text(394, 372, lost, 12, paint="soft", anchor="end", room=80)


def _round_tiles(view: View, events: Sequence[Event]) -> tuple[str, list[str]]:
    """Return ("This", SVGs of this round's tiles), or ("Last", SVGs) if `events` end a round."""
    for event in events:
        if isinstance(event, Taken):
            return "Last", [*map(front, event.tiles), *map(struck, map(front, event.discarded))]
        if isinstance(event, Abandoned):
            return "Last", [*map(struck, map(front, event.discarded))]
    return "This", [front(tile) for _, tile in view.revealed]


def struck(drawing: str) -> str:
    """Return the SVG fragment `drawing` wrapped so that it appears faded and crossed out."""
    return f'<g opacity=".65">{drawing}</g><path class="pen" d="M-17 15 17-11" stroke-width="2"/>'


def _round_row(view: View, events: Sequence[Event]) -> Iterator[str]:
    """Yield the SVG of the round's tiles in a row under the board, large enough to read."""
    y = _BOARD_HEIGHT + _ROUND_HEIGHT / 2
    which, tiles = _round_tiles(view, events)
    if tiles:
        yield text(8, y - 3, which, paint="soft") + text(8, y + 12, "round", paint="soft")
    else:
        yield text(WIDTH / 2, y + 4, "No tile is face up.", paint="soft", anchor="middle")
    for n, tile in enumerate(tiles):
        step = min(50, 336 / len(tiles))
        place = f"translate({56 + step * (n + 0.5):.4g} {y:g}) scale({step / 36:.3g})"
        yield f'<g transform="{place}">{tile}</g>'


def _cut_off(events: Sequence[Event]) -> str:
    """Return the SVG of the groups that have just been cut off, crossed out where they stood."""
    marks = []
    for group in (event.group for event in events if isinstance(event, CutOff)):
        x, y = _center(group.at)
        disc = '<circle r="15" class="mark line"/>' + text(
            0, 5, str(group.number), 15, anchor="middle"
        )
        marks.append(f'<g transform="translate({x:g} {y:g})">{struck(disc)}</g>')
    return f'<g pointer-events="none">{"".join(marks)}</g>'


@lru_cache(maxsize=256)
def _pile_row(pile: Pile, color: int, y: float) -> str:
    """Return the SVG table row, at height `y`, that counts each species in one colour's pile."""
    counts = Counter(animal for tile in pile for animal in tile.animals)
    numbers = (
        text(178 + 30 * n, y, str(counts[name] or "·"), 14, anchor="middle")
        for n, name in enumerate(SPECIES)
    )
    return use(f"explorer-{color}", 16, y - 5, 1.3) + "".join(numbers)


def _standings(view: View, terms: Terms) -> Iterator[str]:
    """Yield the SVG table of the players' animals and scores."""
    y = _BOARD_HEIGHT + _ROUND_HEIGHT + 28
    heads = (use(name, 178 + 30 * n, y - 13, 0.52) for n, name in enumerate(SPECIES))
    yield (
        f'<rect x="161" y="{y - 26}" width="184" height="26" rx="6" fill="{CREAM}"/>'
        f"{''.join(heads)}{text(392, y - 8, 'score', paint='soft', anchor='end')}"
    )
    due = view.waiting[0] if view.waiting else view.leader
    seats = (Seat(seat, capital=True) for seat in range(len(view.scores)))
    names = shorten_names(tuple(map(terms.say, seats)), 14, room=88)
    for seat, score in enumerate(view.scores):
        colors = [c for c in range(len(view.piles)) if owner(c, view.players) == seat]
        role = "wins" if seat in view.winners else "leads" if seat == view.leader else ""
        yield (
            row_highlight(y + 2, _ROW * len(colors)) if seat == due or seat in view.winners else ""
        )
        yield from [
            text(30, y + 18, names[seat], 14, bold=seat == due, room=88),
            text(160, y + 18, role, 12, paint="soft", anchor="end"),
            text(390, y + 18, str(score), 14, anchor="end", bold=True),
        ]
        for color in colors:
            yield _pile_row(view.piles[color], color, y + 18)
            if color != seat:
                yield text(30, y + 18, terms.say_color(color), paint="soft", room=120)
            y += _ROW


def board_in_words(view: View) -> Phrase:
    """Return the board in words, as the picture's text alternative."""
    groups = listing(Phrase("group {}{}", g.number, on_space(g.at)) for g in view.groups)
    flipped = listing(Phrase("{}{}", tile, on_space(cell)) for cell, tile in view.revealed)
    template = "{} tiles lie face down. Face up: {}. On the board: {}."
    return Phrase(template, len(view.face_down), flipped, groups)


def game_svg(game: AnyGame, terms: Terms, coordinates: bool = False) -> str:
    """Return the SVG of a game as a spectator sees it, with cell labels if `coordinates`."""
    return view_svg(game.view(None), game.events, terms, coordinates)


def view_svg(view: View, events: Sequence[Event], terms: Terms, coordinates: bool = False) -> str:
    """Return the SVG of a view: the board, the round's tiles and the scores.

    The `events` of the last move add what has just left the board.
    """
    turn = terms.say(_turn_line(view))
    lines = wrapped(turn, 13.5, WIDTH - 20)
    drop = _LINE * (len(lines) - 1)
    parts = [
        "".join(
            text(WIDTH / 2, 20 + _LINE * n, line, 13.5, anchor="middle", bold=True)
            for n, line in enumerate(lines)
        ),
        f'<g transform="translate(0 {drop})">',
        *legend(view, terms),
        *board(view, coordinates, terms),
        _cut_off(events),
        *_standings(view, terms),
        *_round_row(view, events),  # last, since its number of lines varies
        "</g>",
    ]
    height = drop + _BOARD_HEIGHT + _ROUND_HEIGHT + 36 + _ROW * len(view.piles)
    points = listing(
        Phrase("{} has {}", Seat(seat), score) for seat, score in enumerate(view.scores)
    )
    description = terms.say(Phrase("{} Scores: {}.", board_in_words(view), points))
    return document(f"Costa Rica. {turn}", description, height, DRAWINGS, parts)
