"""Which tiles, cards, boards and decks the rules allow."""

import pytest
from attrs import evolve

from rainforest_spec.costa_rica import refusals as costa_rica
from rainforest_spec.costa_rica import setup, tiles
from rainforest_spec.costa_rica.board import board_cells
from rainforest_spec.costa_rica.state import Tile
from rainforest_spec.tropico import questions
from rainforest_spec.tropico import refusals as tropico
from rainforest_spec.tropico.cards import stand_in_answer_card
from rainforest_spec.tropico.state import AnswerCard, Card, Question
from tests.spec_details.games import after

FROG = Tile("wetland", ("frog",))
WORDS = stand_in_answer_card()
CARD = Card("frog", "red", Question("count", "red"))


def why(refusal):
    return refusal and f"{refusal.clause.partition('.')[2]}: {refusal.reason}"


@pytest.mark.parametrize(
    ("tile", "expected"),
    [
        (Tile("wetland", ("frog", "basilisk")), None),
        (Tile("desert", ("frog",)), "tiles.terrains: There is no terrain called 'desert'."),
        (Tile("wetland", ()), "tiles.face: A tile has one or two animals, not 0."),
        (Tile("wetland", ("frog",) * 3), "tiles.face: A tile has one or two animals, not 3."),
        (
            Tile("forest", ("frog",)),
            "tiles.terrains: A forest tile can show only monkey and beetle, not frog.",
        ),
        (
            Tile("forest", ("monkey", "frog")),
            "tiles.pairs: A forest tile can show only monkey and beetle, not monkey+frog.",
        ),
    ],
)
def test_a_tile(tile, expected):
    assert why(costa_rica.tile_refusal(tile)) == expected


def test_a_box_has_72_possible_tiles():
    assert costa_rica.box_refusal([FROG] * 72) is None
    for count in (71, 73):
        refusal = costa_rica.box_refusal([FROG] * count)
        assert why(refusal) == f"tiles.count: A box has 72 tiles, not {count}."
    assert costa_rica.box_refusal([FROG] * 71 + [Tile("wetland", ())]).clause.endswith("face")


def test_the_small_board_of_the_exhaustive_checks():
    assert len(board_cells(1)) == 7
    assert setup.starting_space(1, radius=1) == (2, -2)


def test_the_first_61_tiles_make_the_board():
    assert list(setup.deal(range(72), 4).values()) == list(range(61))


def test_a_board_has_a_possible_tile_on_each_cell_and_nowhere_else():
    whole = after("costa-rica", "")._state.setup
    holed = {cell: tile for cell, tile in whole.tiles.items() if cell != (0, 4)}
    for board, expected in [
        (whole.tiles, None),
        (whole.tiles | {(4, 1): FROG}, "board.hexagon: [4, 1] is not on the board."),
        (holed, "board.hexagon: There is no tile on [0, 4]."),
        (
            holed | {(0, 4): Tile("wetland", ())},
            "tiles.face: On [0, 4]: A tile has one or two animals, not 0.",
        ),
    ]:
        assert why(costa_rica.board_refusal(evolve(whole, tiles=board))) == expected


@pytest.mark.parametrize(
    ("basilisks", "frogs", "holds"), [(2, 1, True), (1, 1, False), (1, 2, False)]
)
def test_the_common_species_outnumbers_the_rare(basilisks, frogs, holds):
    box = [Tile("wetland", ("basilisk",))] * basilisks + [FROG] * frogs
    assert tiles.common_outnumbers_rare(box, "wetland") == holds


@pytest.mark.parametrize(
    ("highland", "wetland", "forest", "holds"),
    [
        ("!!.", "!..", "...", True),
        ("!", "!!..", "!!!......", True),  # shares are compared, not counts
        ("!.", "", "..", True),
        ("!.", "!.", "..", False),
        ("!!", "..", "!.", False),
        ("..", "!.", "!!", False),
    ],
)
def test_the_odds_fall_from_highland_to_forest(highland, wetland, forest, holds):
    # Read from a file, a terrain is equal to the spec's word for it without being that object.
    marks = {"HIGHLAND": highland, "WETLAND": wetland, "FOREST": forest}
    box = [Tile(name.lower(), (), mark == "!") for name in marks for mark in marks[name]]
    assert tiles.falls_by_terrain(box, lambda tile: tile.threat) == holds


@pytest.mark.parametrize(
    ("ranges", "clash"),
    [
        (("0", "1-2", "3+"), None),
        (("3+", "1-2", "0"), None),
        (("1-2", "2-3"), "1-2 overlaps 2-3"),
        (("2-3", "1-2"), "2-3 overlaps 1-2"),
        (("1-4", "2"), "1-4 overlaps 2"),
        (("9", "5+"), "9 overlaps 5+"),
        (("1-2", "".join("1-2")), '"1-2" is there twice'),
    ],
)
def test_ranges_do_not_overlap(ranges, clash):
    refusal = tropico.answer_card_refusal(evolve(WORDS, ranges=ranges))
    assert why(refusal) == (clash and f"cards.one-meaning: On the Answer card, {clash}.")


def test_no_word_is_both_an_animal_and_a_colour():
    words = AnswerCard(("salmon", "frog"), ("red", "SALMON".lower()), ("0+",))
    assert str(tropico.answer_card_refusal(words).reason).endswith('"salmon" is there twice.')


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        (Question("as_many", "red", "frog"), None),
        (Question("count", "tiger"), "subjects"),
        (Question("as_many", "red", "tiger"), "subjects"),
        (Question("color_at", position=1), None),
        (Question("animal_at", position=5), None),
        (Question("color_at"), "positions"),
        (Question("color_at", position=0), "positions"),
        (Question("animal_at", position=6), "positions"),
        (Question("count", "red", answers=("0", "5+")), None),
        (Question("count", "red", answers=()), "answers"),
        (Question("count", "red", answers=("0", "0")), "answers"),
        (Question("count", "red", answers=("0", "yes")), "answers"),
    ],
)
def test_a_question(question, clause):
    refusal = tropico.question_refusal(question, WORDS)
    assert (refusal and refusal.clause) == (clause and f"tropico.question.{clause}")


def test_a_card_may_offer_only_some_answers():
    question = Question("color_at", position=1, answers=("red", "blue"))
    assert questions.offered_answers(question, WORDS) == ("red", "blue")


def test_a_count_that_falls_in_a_gap_has_no_right_answer():
    words = evolve(WORDS, ranges=("1-2", "4"))
    assert [questions.range_for(n, words) for n in range(6)] == [
        None,
        "1-2",
        "1-2",
        None,
        "4",
        None,
    ]


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        ([CARD] * 40, None),
        ([CARD] * 39, "cards.deck: A deck has 40 cards, not 39."),
        ([CARD] * 41, "cards.deck: A deck has 40 cards, not 41."),
        (
            [CARD] * 39 + [evolve(CARD, animal="tiger")],
            "cards.sides: Card 39: The Answer card has no red tiger.",
        ),
        (
            [evolve(CARD, color="pink")] * 40,
            "cards.sides: Card 0: The Answer card has no pink frog.",
        ),
    ],
)
def test_a_deck_has_40_possible_cards(deck, expected):
    assert why(tropico.deck_refusal(deck, WORDS)) == expected
