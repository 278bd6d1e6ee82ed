"""Costa Rica's own part of the pages: its figures, its flow chart and its sample games."""

from functools import partial

from attrs import evolve

from rainforest import costa_rica
from rainforest._engine.drawing import document, text
from rainforest._games import GAMES
from rainforest.costa_rica._drawings import DRAWINGS, FORMATTER
from rainforest.costa_rica._pictures import (
    SPACES,
    back,
    board,
    board_in_words,
    front,
    legend,
    struck,
)
from rainforest_site.pages.examples import positions
from rainforest_site.pages.flow_chart import FlowChart, Jump, Node
from rainforest_site.pages.game import GamePages, Sample
from rainforest_site.pages.markup import figure, table
from rainforest_spec import costa_rica as spec
from rainforest_spec.costa_rica import exploring, scoring, setup, tiles
from rainforest_spec.costa_rica.events import Taken


def _board_svg(view: costa_rica.View, title: str, *, coordinates: bool = False) -> str:
    """Return the SVG of the board alone, with a label on every cell if `coordinates`."""
    parts = [*legend(view, FORMATTER), *board(view, coordinates, FORMATTER)]
    raised = ['<g transform="translate(0 -22)">', *parts, "</g>"]
    return document(title, FORMATTER.say(board_in_words(view)), 366, DRAWINGS, raised)


def _close_up_svg(view: costa_rica.View, title: str) -> str:
    """Return the SVG of the right half of the board's three middle rows, enlarged."""
    cells = [(q, r) for q, r in SPACES if abs(r) <= 1 and 2 * q + r >= 1]
    drawn = board(view, False, FORMATTER, cells)
    parts = ['<g transform="translate(-308 -255) scale(1.7)">', *drawn, "</g>"]
    return document(title, FORMATTER.say(board_in_words(view)), 187, DRAWINGS, parts)


def _kinds_of_tile() -> str:
    """Return a figure of each terrain's back and of the kinds of front that it can have."""
    heads = ("back", "common", "rare", "a pair", "a threat")
    parts = [
        text(44 + 78 * n, 20, head, paint="soft", anchor="middle") for n, head in enumerate(heads)
    ]
    for row, (terrain, (common, rare)) in enumerate(tiles.HABITATS.items()):
        faces = [((common,), False), ((rare,), False), ((common, rare), False), ((common,), True)]
        drawn = [back(terrain), *(front(costa_rica.Tile(terrain, *face)) for face in faces)]
        y = 66 + 98 * row
        for n, (shape, name) in enumerate(zip(drawn, (terrain, common, rare, "", ""), strict=True)):
            parts.append(f'<g transform="translate({44 + 78 * n} {y}) scale(1.8)">{shape}</g>')
            parts.append(text(44 + 78 * n, y + 52, name, 14, anchor="middle"))
    about = "Each terrain's back, its two species, a tile with both, and a tile with a mosquito."
    picture = document("Tiles", about, 326, DRAWINGS, parts)
    return figure(picture, "The kinds of tile, in our own drawings.")


def _board_at_start() -> str:
    view = costa_rica.new_game(3, seed=1).view(0)
    return figure(
        _board_svg(view, "The board at the start"),
        "A game for three, ready to play. Each disc is a group, with a number to call it by and an "
        "explorer each for Red, Blue and Yellow.",
    )


def _path_of_three() -> str:
    views = (game.view(0) for game in positions("costa-rica.example.dead-end"))
    view = next(view for view in views if len(view.revealed) == 3)
    return figure(
        _board_svg(view, "A path of three tiles"),
        "Three tiles into a round. The arrows show the path, and a further tile has to touch the "
        "ringed one.",
    )


def _score_table() -> str:
    counts = range(1, scoring.TABLE_ENDS_AT + 1)
    heads = [*map(str, counts[:-1]), f"{counts[-1]}+"]
    points = (costa_rica.score({"toucan": count}) for count in counts)
    return table(["Animals", *heads], [["Points", *points]])


def coordinates() -> str:
    """Return a figure of the board with the coordinates of every space."""
    view = evolve(costa_rica.new_game(2, seed=1).view(0), groups=())
    return figure(
        _board_svg(view, "The coordinates of every space", coordinates=True),
        "Every space as <code>q,r</code>. The six outside the board are where the groups start: "
        "group 0 on the right, and the others in turn anticlockwise.",
    )


def _row_of_animals() -> str:
    homes = [(terrain, animal) for terrain, pair in tiles.HABITATS.items() for animal in pair]
    parts = [
        f'<g transform="translate({52 + 59.2 * n:g} {43 + 51 * (n % 2)}) scale(1.85)">'
        f"{front(costa_rica.Tile(terrain, (animal,)))}</g>"
        for n, (terrain, animal) in enumerate(homes)
    ]
    return figure(document("Tiles", ", ".join(tiles.SPECIES), 137, DRAWINGS, parts))


def _labelled(shape: str, label: str, x: float, y: float, scale: float) -> str:
    words = text(x, y + 20 * scale + 15, label, 14, anchor="middle")
    return f'<g transform="translate({x:g} {y:g}) scale({scale})">{shape}</g>{words}'


def _terrains() -> str:
    """Return a figure of each terrain above its common and its rare species."""
    parts = []
    for column, (terrain, species) in enumerate(tiles.HABITATS.items()):
        x = 70 + 130 * column
        parts.append(_labelled(back(terrain), terrain, x, 34, 1.3))
        for side, animal in zip((-31, 31), species, strict=True):
            tile = costa_rica.Tile(terrain, (animal,))
            parts.append(_labelled(front(tile), animal, x + side, 112, 1.45))
    about = "; ".join(
        f"{terrain}: {' and '.join(pair)}" for terrain, pair in tiles.HABITATS.items()
    )
    picture = document("The terrains and their animals", about, 168, DRAWINGS, parts)
    return figure(picture, "Each terrain has a common species, on the left, and a rare one.")


def _two_threats() -> str:
    """Return a figure of three tiles, of which the two that show a mosquito are discarded."""
    events = positions("costa-rica.example.second-threat")[-1].events
    taken = next(event for event in events if isinstance(event, Taken))
    (first, second), (kept,) = taken.discarded, taken.tiles
    row = [
        (struck(front(first)), "discarded"),
        (front(kept), "to the leader"),
        (struck(front(second)), "discarded"),
    ]
    parts = [_labelled(*each, 85 + 115 * n, 44, 1.8) for n, each in enumerate(row)]
    about = "Of three tiles, the two with a mosquito are discarded and the leader gets the other."
    return figure(document("A second threat", about, 108, DRAWINGS, parts))


def _close_up(face_up: int, caption: str) -> str:
    """Return an enlarged figure of part of the board in the example game about claiming tiles.

    It shows the last position in which exactly `face_up` tiles are face up.
    """
    views = (game.view(0) for game in reversed(positions("costa-rica.example.claim")))
    view = next(view for view in views if len(view.revealed) == face_up)
    return figure(_close_up_svg(view, caption), caption)


_NODES = (
    Node(
        "The leader flips a tile",
        "the first also picks the group",
        (
            "costa-rica.explore.must-flip",
            "costa-rica.explore.first-tile",
            "costa-rica.explore.next-tile",
        ),
        waits=True,
    ),
    Node(
        "A second threat?",
        "counted in this round",
        ("costa-rica.threats.second", "costa-rica.turn.after-flip"),
        onward="no",
    ),
    Node(
        "Each takes or passes",
        "in the group, from the leader",
        ("costa-rica.offers.order", "costa-rica.offers.members"),
        waits=True,
        onward="all pass",
    ),
    Node(
        "A dead end?",
        "no face-down neighbour",
        ("costa-rica.dead-end.no-exit", "costa-rica.turn.after-pass"),
        onward="yes",
    ),
    Node(
        "A forced take",
        "waits only for a choice of colour",
        (
            "costa-rica.turn.forced-take",
            "costa-rica.dead-end.taker",
            "costa-rica.two-colors.forced-choice",
        ),
    ),
    Node(
        "The round ends",
        "tiles, explorer, move, cut-offs",
        ("costa-rica.claim.ends-round", "costa-rica.round.order", "costa-rica.lead.next"),
        onward="no explorer or tile left",
    ),
    Node(
        "The game is over",
        "scores and winners",
        ("costa-rica.end.between-rounds", "costa-rica.end.count-up"),
        onward=None,
    ),
)
_JUMPS = (
    Jump(2, 5, "yes", 1),
    Jump(3, 6, "a take", 2),
    Jump(4, 1, "no", -1),
    Jump(6, 1, "next leader", -2),
)

_TWO_COLORS = ("two_colors", "two colours each")

PAGES = GamePages(
    rules=GAMES["costa-rica"].rules,
    spec=spec,
    first_look="costa-rica.example.claim",
    flow_chart=FlowChart(_NODES, _JUMPS),
    samples=(
        Sample("careful", 4, 100),
        Sample("dead-ender", 4, 100),
        Sample("careful", 2, 100, *_TWO_COLORS),
        Sample("hasty", 2, 200, *_TWO_COLORS),
    ),
    illegal_action={"player": 1, "type": "pass"},
    cover=_row_of_animals,
    topic_figures={
        tiles: _kinds_of_tile,
        setup: _board_at_start,
        exploring: _path_of_three,
        scoring: _score_table,
    },
    guide_figures={
        "terrains": _terrains,
        "start": _board_at_start,
        "first flip": partial(_close_up, 1, "Red leads, and finds a toucan."),
        "second flip": partial(_close_up, 2, "All three pass, so Red flips again: two frogs."),
        "take": partial(_close_up, 0, "Yellow takes both tiles and leaves. Red and Blue move up."),
        "two threats": _two_threats,
        "score table": _score_table,
    },
)
