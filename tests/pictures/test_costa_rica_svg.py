"""The picture of Costa Rica shows the table, and nothing that is hidden."""

from random import Random
from xml.etree import ElementTree

import pytest

from rainforest import costa_rica
from rainforest._engine.bots import play_out
from rainforest._engine.terms import Grid, Terms
from rainforest.costa_rica import Pass, Reveal, Take, Tile
from rainforest.costa_rica._pictures import game_svg
from tests.pictures.reading import drawn, texts

CELLS = [(q, r) for q in range(-4, 5) for r in range(-4, 5) if abs(q + r) <= 4]
STARTS = [(5, 0), (5, -5), (0, -5), (-5, 0), (-5, 5), (0, 5)]
MONKEY = Tile("forest", ("monkey",))


def dealt(tiles, players=2):
    return costa_rica.new_game(players, deal=dict.fromkeys(CELLS, MONKEY) | tiles)


def cells(svg):
    found = ElementTree.fromstring(svg).iterfind(".//*[@data-cell]")
    return {tuple(map(int, cell.get("data-cell").split(","))): cell for cell in found}


def test_every_space_can_be_clicked_and_groups_start_at_the_corners():
    spaces = cells(dealt({}, players=3)._repr_svg_())
    assert set(spaces) == {*CELLS, *STARTS}
    for number, start in enumerate(STARTS):
        group = spaces[start].find(f"*[@data-group='{number}']")
        assert drawn(group) == ["explorer-0", "explorer-1", "explorer-2"]


def test_a_tile_shows_its_terrain_until_it_is_flipped_and_then_its_front():
    game = dealt({(4, 0): Tile("highland", ("toucan", "jaguar"), threat=True)})
    assert drawn(cells(game._repr_svg_())[4, 0]) == ["hex", "highland"]
    flipped = game.apply(Reveal(0, 0, (4, 0)))._repr_svg_()
    assert drawn(cells(flipped)[4, 0]) == ["hex", "toucan", "jaguar", "threat"]
    assert "toucan+jaguar (threat)." in ElementTree.fromstring(flipped).findtext("{*}desc")


def test_the_front_of_a_face_down_tile_changes_nothing():
    other = dealt({(0, 0): Tile("forest", ("beetle", "beetle"), threat=True)})
    assert other._repr_svg_() == dealt({})._repr_svg_()


def test_a_take_empties_the_space_moves_the_group_and_scores():
    game = dealt({(4, 0): Tile("wetland", ("frog", "frog"))})
    svg = game.apply(Reveal(0, 0, (4, 0))).apply(Take(0, 0))._repr_svg_()
    assert drawn(cells(svg)[5, 0]) == ["hex"]
    assert drawn(cells(svg)[4, 0]) == ["hex", "explorer-1"]
    row = texts(svg)[texts(svg).index("Red") :][:8]
    assert row == ["Red", "3", "·", "·", "·", "2", "·", "·"]


def test_a_second_threat_is_seen_although_it_has_left_the_board():
    game = dealt(
        {(4, 0): Tile("forest", ("monkey",), True), (3, 0): Tile("wetland", ("frog",), True)}
    )
    for action in (Reveal(0, 0, (4, 0)), Pass(0), Pass(1), Reveal(0, 0, (3, 0))):
        game = game.apply(action)
    faded = ElementTree.fromstring(game._repr_svg_()).findall(".//*[@opacity]")
    assert [drawn(tile)[1:] for tile in faded] == [["monkey", "threat"], ["frog", "threat"]]


def test_cells_are_labelled_only_on_request_and_in_the_logs_own_coordinates():
    game = dealt({})
    assert "-1,2" not in texts(game._repr_svg_())
    assert "".join(cells(game_svg(game, Terms(), coordinates=True))[-1, 2].itertext()) == "-1,2"
    shifted = game_svg(game, Terms(cells=Grid("axial", center=(4, 4))), coordinates=True)
    assert "".join(cells(shifted)[-1, 2].itertext()) == "3,6"


def test_unknown_tiles_of_a_partial_log_are_drawn():
    flip = {"player": 0, "type": "reveal", "at": [4, 0]}
    step = {"action": flip, "tile": {"terrain": "forest", "animals": ["beetle"], "threat": False}}
    record = {
        "format": "rainforest/1",
        "game": "costa-rica",
        "setup": {"players": 2},
        "steps": [step],
    }
    spaces = cells(costa_rica.from_record(record)._repr_svg_())
    assert "".join(spaces[0, 0].itertext()) == "?"
    assert "beetle" in drawn(spaces[4, 0])


@pytest.mark.parametrize(("players", "two_colors"), [(2, True), (5, False)])
def test_every_moment_of_a_game_uses_only_drawings_that_the_picture_holds(players, two_colors):
    start = costa_rica.new_game(players, seed=3, two_colors=two_colors)
    for _, game in play_out(start, [costa_rica.BOTS["careful"]] * players, Random(3)):
        picture = ElementTree.fromstring(game._repr_svg_())
        held = {shape.get("id") for shape in picture.find("{*}defs")}
        assert {f"rf-{name}" for name in drawn(picture)} <= held
    assert "wins" in texts(game._repr_svg_())
