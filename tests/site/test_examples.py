"""The examples: their captions, and the rules that they show beside each step."""

import json
from functools import cache

import pytest

from rainforest._games import RULINGS
from rainforest._vectors import directed_vectors
from rainforest_site.pages.examples import CAPTIONS, caption, example_script, vector_named

ABOUT_A_READING = [
    vector.id for vector in directed_vectors() if not RULINGS.keys().isdisjoint(vector.requires)
]


@cache
def stepper_data(id):
    return json.loads(example_script(id).partition("=")[2].rstrip(";\n"))


def opening_text(id):
    """The sentences beside the picture on which an example opens."""
    data = stepper_data(id)
    return " ".join(data["sentences"][n][0] for n in data["frames"][data["open"]]["says"])


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("costa-rica.lead.skips-seat-0", "and skips Red, who has no explorer"),
        ("costa-rica.offers.clockwise-from-4", "Purple leads, the offer goes to Purple, Red, Blue"),
        ("tropico.end.play-off-between-0-and-2", "Player A and Player C reach five together"),
        ("tropico.compare.animal-and-color", "as many frogs as blue cards? With 2 and 2"),
    ],
)
def test_a_caption_is_in_the_players_words(id, words):
    assert words in caption(vector_named(id))


def test_every_written_caption_belongs_to_a_vector():
    assert CAPTIONS.keys() <= {vector.id for vector in directed_vectors()}


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("costa-rica.explore.face-up-tile", "Refused: Red flips [4, 0]"),
        ("costa-rica.lead.round-the-table-of-3", "Red leads."),
        ("costa-rica.score.herd-of-2", "Red has 9"),
        ("tropico.check.seat-3-scores", "The winner is Player D, with 5 cards."),
        ("tropico.end.longest-play-off", "level on 17"),
    ],
)
def test_an_example_opens_on_the_step_that_its_caption_describes(id, words):
    assert words in opening_text(id)


@pytest.mark.parametrize("id", ABOUT_A_READING)
def test_an_example_shows_the_sentences_of_the_readings_in_force_and_no_others(id):
    requires = vector_named(id).requires
    shown = {rule for _, _, rule in stepper_data(id)["clauses"]}
    for name, ruling in RULINGS.items():
        in_force = ruling.readings[requires.get(name, ruling.default)]
        assert shown & set(ruling.readings.values()) <= {in_force}
        assert in_force in shown or f".ruling.{name}." not in id


def test_a_step_lists_only_the_few_rules_that_matter_in_it():
    data = stepper_data("costa-rica.example.second-threat")
    listed = {data["clauses"][n][0].partition(".")[2] for n in data["frames"][-1]["rules"]}
    assert listed >= {"threats.second", "threats.discard", "threats.leader-keeps"}
    assert "claim.all-tiles" not in listed
    assert len(listed) <= 5
