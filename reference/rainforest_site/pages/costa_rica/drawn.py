"""The pictures that stand beside the rules. The engine draws them."""

from collections.abc import Mapping
from types import ModuleType

from attrs import evolve

from rainforest import costa_rica
from rainforest._engine.drawing import document, text
from rainforest.costa_rica._drawings import DRAWINGS
from rainforest.costa_rica._pictures import back, board_svg, front
from rainforest_site.pages.game_pages import Examples
from rainforest_site.pages.markup import figure, table
from rainforest_spec.costa_rica import exploring, scoring, setup, tiles


def _tiles() -> str:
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


def start() -> str:
    """The board, ready to play."""
    view = costa_rica.new_game(3, seed=1).view(0)
    return figure(
        board_svg(view, "The board at the start"),
        "A game for three, ready to play. Each disc is a group, with a number to call it by and an "
        "explorer each for Red, Blue and Yellow.",
    )


def _path(examples: Examples) -> str:
    views = (game.view(0) for game in examples("costa-rica.example.dead-end"))
    view = next(view for view in views if len(view.revealed) == 3)
    return figure(
        board_svg(view, "A path of three tiles"),
        "Three tiles into a round. The arrows show the path, and a further tile has to touch the "
        "ringed one.",
    )


def score_table() -> str:
    """The points for each size of herd."""
    counts = range(1, scoring.TABLE_ENDS_AT + 1)
    heads = [*map(str, counts[:-1]), f"{counts[-1]}+"]
    points = (costa_rica.score({"toucan": count}) for count in counts)
    return table(["Animals", *heads], [["Points", *points]])


def coordinates() -> str:
    """The board with every space named."""
    view = evolve(costa_rica.new_game(2, seed=1).view(0), groups=())
    return figure(
        board_svg(view, "The coordinates of every space", coordinates=True),
        "Every space as <code>q,r</code>. The six outside the board are where the groups start: "
        "group 0 on the right, and the others in turn anticlockwise.",
    )


def cover() -> str:
    """A row of the animals, for the home page."""
    homes = [(terrain, animal) for terrain, pair in tiles.HABITATS.items() for animal in pair]
    parts = [
        f'<g transform="translate({52 + 59.2 * n:g} {43 + 51 * (n % 2)}) scale(1.85)">'
        f"{front(costa_rica.Tile(terrain, (animal,)))}</g>"
        for n, (terrain, animal) in enumerate(homes)
    ]
    return figure(document("Tiles", ", ".join(tiles.SPECIES), 137, DRAWINGS, parts))


def figures(examples: Examples) -> Mapping[ModuleType, str]:
    """What follows a topic's introduction."""
    return {tiles: _tiles(), setup: start(), exploring: _path(examples), scoring: score_table()}
