"""A phrase keeps its typed parts until a formatter says it."""

import pytest

from rainforest_spec.costa_rica.state import Reveal
from rainforest_spec.wording import (
    Color,
    Formatter,
    Located,
    Phrase,
    Plural,
    Seat,
    Space,
    Word,
    Worded,
    joined,
    listed,
    listing,
    mentions,
    players_named,
    sentence,
    shortened,
)

EVERY_PART = sentence(
    "{}: {} {} {} {} {}", Seat(1), Seat(0), Color(2), Space((4, -1)), Word("a"), 7
)


class OtherTerms(Formatter):
    def say_seat(self, seat):
        return ("Red", "Blue")[seat.number]

    def say_color(self, number):
        return f"c{number}"

    def say_cell(self, cell):
        return f"{cell[0]}/{cell[1]}"

    def say_word(self, word):
        return word.upper()


@pytest.mark.parametrize(
    ("wording", "words"),
    [
        (EVERY_PART, "Player 1: player 0 colour 2 [4, -1] a 7"),
        (Phrase("{} {}", "{0}", Word("{}")), "{0} {}"),
        (joined("+", iter([1, Word("b")])), "1+b"),
        (listing([]), "nothing"),
        (listing([1]), "1"),
        (listing([1, 2]), "1 and 2"),
        (listing([1, 2, 3], "or"), "1, 2 or 3"),
        (players_named([0, 2]), "player 0 and player 2"),
    ],
)
def test_our_own_formatter(wording, words):
    assert str(wording) == words


def test_plain_words_are_listed_as_text():
    assert (listed("abc"), listed("ab", "or")) == ("a, b and c", "a or b")


def test_another_formatter_words_every_part_its_own_way_however_deep():
    assert OtherTerms().say(EVERY_PART) == "Blue: Red c2 4/-1 A 7"
    assert OtherTerms().say(Phrase("({})", Reveal(0, 3, (4, 0)))) == "(Red flips 4/0 with group 3)"


@pytest.mark.parametrize(
    ("own", "words"), [("Frog", "frogs"), ("ant", "ants!"), ("toad", "toads!")]
)
def test_our_plural_is_kept_only_by_a_formatter_that_has_our_word(own, words):
    class OneWord(Formatter):
        def say_word(self, word):
            return own.lower()

    assert OneWord().say(Plural("frog", "frogs", Phrase("{}s!", Word("frog")))) == words


def test_a_part_is_found_at_any_depth_and_never_in_plain_text():
    phrase = Phrase("{} {}", "player 0", listing([Space((0, 0)), 1]))
    assert mentions(phrase, Space)
    assert not mentions(phrase, Seat)
    assert mentions(Located(phrase, Seat(0)), Space)
    assert not mentions(Located(phrase, Seat(0)), Seat)


def test_a_worded_value_has_to_give_its_phrase():
    with pytest.raises(NotImplementedError):
        str(Worded())


def test_a_quoted_text_has_at_most_80_characters():
    for length in (79, 80):
        assert shortened("a" * length) == "a" * length
    assert shortened("a" * 81) == "a" * 77 + "..."
