"""A view holds what lies open on the table."""

from attrs import asdict

from rainforest_spec.costa_rica.state import Group, Tile
from rainforest_spec.tropico.state import Face, Question
from tests.spec_details.games import after

FROG = Tile("wetland", ("frog",))
THREAT = Tile("highland", ("toucan",), threat=True)


def test_costa_rica_between_rounds():
    view = after("costa-rica", "0 flips 4,0 toucan! > 3,0 frog > 2,0 toucan!").view(1)
    assert (view.player, view.players, view.leader) == (1, 2, 1)
    assert (view.revealed, view.exploring, view.waiting, view.forced) == ((), None, (), False)
    assert (view.piles, view.discarded) == (((FROG,), ()), (THREAT, THREAT))
    assert view.groups[0] == Group(0, (2, 0), (1,))
    assert len(view.face_down) == 58
    assert (view.scores, view.winners) == ((1, 0), ())


def test_costa_rica_in_a_round():
    view = after("costa-rica", "0 flips 4,-4 toucan! > 3,-3 frog; 0 passes", players=3).view(0)
    assert view.revealed == (((4, -4), THREAT), ((3, -3), FROG))
    assert (view.exploring, view.waiting, view.forced) == (1, (1, 2), False)


def test_costa_rica_while_a_colour_has_to_be_named():
    view = after("costa-rica", "0 flips 4,0 frog! > 3,0 frog!", two_colors=True).view(1)
    assert (view.waiting, view.forced) == ((0,), True)


def test_a_face_down_tile_shows_its_terrain_and_no_more():
    game = after("costa-rica", "")
    dealt = game.to_record()["setup"]["tiles"]
    assert dict(game.view(0).face_down) == {tuple(tile["at"]): tile["terrain"] for tile in dealt}


def test_tropico_while_answering():
    lines = "right 2; agree on blue parrot; ask as_many red frog; 0 says yes; 2 says no"
    game = after("tropico", lines, players=3)
    assert asdict(game.view(2), recurse=False) == {
        "player": 2,
        "rulings": game.rulings,
        "components": None,
        "question_number": 3,
        "question": Question("as_many", "red", "frog"),
        "offered": ("yes", "no"),
        "top": Face("parrot", "blue"),
        "pile_size": 6,
        "draw_size": 33,
        "scores": (0, 0, 1),
        "answered": (0, 2),
        "waiting": (1,),
        "own_answer": "no",
        "winners": (),
    }
    assert [game.view(seat).own_answer for seat in (0, 1, None)] == ["yes", None, None]


def test_tropico_shows_no_question_once_it_is_over():
    view = after("tropico", "5 times: right 0").view(0)
    assert (view.question, view.offered, view.waiting) == (None, (), ())
    assert view.winners == (0,)
