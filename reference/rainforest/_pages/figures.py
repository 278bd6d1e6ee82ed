"""The pictures that stand beside the rules. The engine draws them."""

from collections.abc import Callable, Mapping
from types import ModuleType

from attrs import evolve

from rainforest import costa_rica, tropico
from rainforest._core.drawing import document, text
from rainforest._core.kit import Kit
from rainforest._pages.examples import judged, vector_named
from rainforest._pages.markup import figure, table
from rainforest.costa_rica._pictures import drawings as tile_drawings
from rainforest.costa_rica._pictures.svg import back, board_svg, front
from rainforest.tropico._pictures import drawings as card_drawings
from rainforest.tropico._pictures.svg import animal_card
from rainforest_spec.costa_rica import exploring, scoring, setup, tiles
from rainforest_spec.tropico import cards
from rainforest_spec.tropico import setup as tropico_setup
from rainforest_spec.tropico.state import Face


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
    picture = document("Tiles", about, 326, tile_drawings.DRAWINGS, parts)
    return figure(picture, "The kinds of tile, in our own drawings.")


def _start() -> str:
    view = costa_rica.new_game(3, seed=1).view(0)
    return figure(
        board_svg(view, "The board at the start"),
        "A game for three, ready to play. Each disc is a group, with its number and an explorer of "
        "every player: a circle, a square and a triangle.",
    )


def _path() -> str:
    log = judged(vector_named("costa-rica.example.dead-end")).log
    assert log
    views = (move.game.view(0) for move in log.moves)
    view = next(view for view in views if len(view.revealed) == 3)
    return figure(
        board_svg(view, "A path of three tiles"),
        "Three tiles into a round. The arrows show the path, and a further tile has to touch the "
        "ringed one.",
    )


def _score_table() -> str:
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


def _card_row() -> str:
    words = cards.stand_in_answer_card()
    faces = list(map(Face, words.animals, words.colors))
    parts = [animal_card(face, 8 + 98 * n, 10, 1.5) for n, face in enumerate(faces)]
    about = ", ".join(map(str, faces))
    return document("Animal cards", about, 137, card_drawings.DRAWINGS, parts)


def _cards() -> str:
    return figure(_card_row(), "The animal sides of four cards, in our own drawings.")


def _opening() -> str:
    return figure(
        tropico.new_game(3, seed=6)._repr_svg_(),
        "The start of a game for three. The five cards in the top row are shown once, and then "
        "only the last of them stays in sight.",
    )


def cover(kit: Kit) -> str:
    """A row of a game's animals, for the home page."""
    if kit.name == "tropico":
        return figure(_card_row())
    homes = [(terrain, animal) for terrain, pair in tiles.HABITATS.items() for animal in pair]
    parts = [
        f'<g transform="translate({52 + 59.2 * n:g} {43 + 51 * (n % 2)}) scale(1.85)">'
        f"{front(costa_rica.Tile(terrain, (animal,)))}</g>"
        for n, (terrain, animal) in enumerate(homes)
    ]
    return figure(document("Tiles", ", ".join(tiles.SPECIES), 137, tile_drawings.DRAWINGS, parts))


FIGURES: Mapping[ModuleType, Callable[[], str]] = {
    tiles: _tiles,
    setup: _start,
    exploring: _path,
    scoring: _score_table,
    cards: _cards,
    tropico_setup: _opening,
}
"""What follows a topic's introduction."""
