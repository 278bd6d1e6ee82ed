"""The picture of Tropico shows the pile only when the rules do, and keeps answers sealed."""

from xml.etree import ElementTree

import pytest

from rainforest import tropico
from rainforest._engine.terms import Terms
from rainforest.tropico import Answer, Card, Deck, Question
from rainforest.tropico._pictures import game_svg
from tests.pictures.reading import drawn, texts

REDS = Question("count", of="red")
OPENING = ["butterfly", "parrot", "frog", "parrot", "snake"]
START = tropico.new_game(2, deal=[Card(name, "red", REDS) for name in OPENING + ["frog"] * 35])


def animals(picture):
    names = drawn(ElementTree.fromstring(picture))
    return [name.removeprefix("card-") for name in names if name.startswith("card-")]


def answered(*answers):
    game = START
    for seat, answer in enumerate(answers):
        game = game.apply(Answer(seat, answer))
    return game


@pytest.mark.parametrize(
    ("answers", "shown"),
    [
        pytest.param([], [*OPENING, "snake"], id="the opening"),
        pytest.param(["0"], ["snake"], id="while answering"),
        pytest.param(["0", "0"], ["frog"], id="an agreement"),
        pytest.param(["0", "5+"], [*OPENING, "snake"], id="a check"),
    ],
)
def test_covered_animals_show_only_at_the_opening_and_in_a_check(answers, shown):
    picture = answered(*answers)._repr_svg_()
    assert animals(picture) == shown
    assert ("butterfly" in ElementTree.fromstring(picture).findtext("{*}desc")) == (len(shown) > 1)


def test_a_check_marks_who_is_right():
    picture = answered("0", "5+")._repr_svg_()
    marks = [name for name in drawn(ElementTree.fromstring(picture)) if "card" not in name]
    assert marks == ["wrong", "right"]
    assert "The right answer: 5+" in texts(picture)


def test_a_notebook_shows_nobodys_sealed_answer():
    assert answered("0")._repr_svg_() == answered("5+")._repr_svg_()
    assert "face down" in texts(answered("0")._repr_svg_())


def test_a_player_may_be_shown_their_own_answer_and_no_other():
    def seen_by(seat, answer):
        game = answered(answer)
        return game.view(seat)._repr_svg_()

    assert seen_by(0, "0") != seen_by(0, "5+")
    assert seen_by(1, "0") == seen_by(1, "5+")


def test_a_users_own_words_and_names_are_shown_as_text():
    card = Card("<b>&", '"teal"', Question("animal_at", position=1))
    deck = Deck([card] * 40, animals=["<b>&", "yak"], colors=['"teal"'], ranges=["0+"])
    picture = game_svg(tropico.new_game(2, deal=deck), Terms(names=("</text>\x1b", "Bo" * 500)))
    assert {"<b>&", '"teal"', "yak", "</text>\\x1b"} <= set(texts(picture))
    assert set(animals(picture)) == {"other"}
    assert max(map(len, texts(picture))) < 80


def test_unknown_cards_of_a_partial_log_are_drawn():
    record = START.to_record()
    record["setup"]["deck"][0] = {}
    assert animals(tropico.from_record(record)._repr_svg_())[:2] == ["other", "parrot"]
