"""What the events of Tropico say, and which clauses they cite."""

import pytest

from rainforest_spec.tropico import events
from rainforest_spec.tropico.state import Answer, Face, Question
from tests.spec_details.games import after, event_texts

OPENING = "red frog, red snake, blue frog, green parrot, blue snake"


def tropico(lines, **options):
    return after("tropico", f"open {OPENING}\n{lines}", **options)


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        (
            "ask count frog",
            [f"The Animals pile opens with {OPENING}.", "Question: How many frogs are there?"],
        ),
        ("ask count frog; 1 says 0", ["Player 1 places an answer."]),
        (
            "ask count frog on yellow parrot; say 0 0; ask as_many red blue",
            [
                "Player 1 places an answer.",
                "The answers are turned over: player 0 says 0, player 1 says 0.",
                "All agree, so nothing is checked, and the pile gains its card: yellow parrot.",
                "Question: Are there as many red cards as blue cards?",
            ],
        ),
        (
            "ask count frog; say 0 1-2; ask color_at 2",
            [
                "Player 1 places an answer.",
                "The answers are turned over: player 0 says 0, player 1 says 1-2.",
                f"They differ, so the pile is shown: {OPENING}. The right answer is 1-2.",
                "A card goes to player 1.",
                "Question: What colour is card 2 of the pile?",
            ],
        ),
        (
            "ask count frog; say 0 5+; ask animal_at 4",
            [
                "Player 1 places an answer.",
                "The answers are turned over: player 0 says 0, player 1 says 5+.",
                f"They differ, so the pile is shown: {OPENING}. The right answer is 1-2.",
                "Nobody is right, so the question goes under the draw pile.",
                "Question: What animal is card 4 of the pile?",
            ],
        ),
    ],
)
def test_the_whole_story_of_an_answer(lines, sentences):
    assert event_texts(tropico(lines)) == sentences


@pytest.mark.parametrize(
    ("lines", "options", "sentence"),
    [
        ("5 times: right 1", {}, "The winner is player 1, with 5 cards."),
        (
            "5 times: right 0 2",
            {"players": 3},
            "With player 0 and player 2 level on 5, play goes on.",
        ),
        (
            "5 times: right 0 2\nsay 0 5+",
            {"players": 3, "tie_play_on": "tied_only"},
            "The answers are turned over: player 0 says 0, player 2 says 5+.",
        ),
        (
            "34 times: agree\nright 1",
            {},
            "The draw pile is empty, so the game is over. It is won by player 1.",
        ),
        (
            "35 times: agree",
            {"empty_pile": "no_winner"},
            "The draw pile is empty, so the game is over. It is won by nobody.",
        ),
        ("34 times: agree\nright 1", {}, "A card goes to player 1."),
        (
            "34 times: agree\nright 0 1",
            {"players": 3},
            "Too few cards are left. The point goes to player 0 and player 1.",
        ),
    ],
)
def test_one_sentence_of_an_answer(lines, options, sentence):
    assert sentence in event_texts(tropico(lines, **options))


def test_no_play_off_is_announced_below_five_cards():
    game = tropico("4 times: right 0 1", players=3)
    assert not any(isinstance(event, events.PlayOff) for event in game.events)


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        ("count red", "count"),
        ("as_many red blue", "compare"),
        ("color_at 1", "color-at"),
        ("animal_at 1", "animal-at"),
    ],
)
def test_a_check_cites_its_kind_of_question_first(question, clause):
    _, _, checked, *_ = tropico(f"ask {question}; right 0").events
    assert checked.clause == f"tropico.question.{clause}"
    assert "tropico.check.correct" in checked.clauses


def test_a_count_in_no_range_cites_the_gap():
    checked = events.Checked(Question("count", "red"), (Face("frog", "red"),), None)
    assert checked.clauses[:2] == ("tropico.question.gap", "tropico.question.count")
    assert str(checked) == "They differ, so the pile is shown: red frog. No range holds the count."


def test_the_ruling_on_a_short_pile_is_cited_only_when_the_pile_is_short():
    usual = ("tropico.check.score", "tropico.check.prizes")
    assert events.CardsWon((0,), short=False).clauses == usual
    assert events.CardsWon((0,), short=True).clauses == ("tropico.check.short-pile", *usual)


def test_an_answer_in_words():
    assert str(Answer(2, "1-2")) == 'player 2 answers "1-2"'
