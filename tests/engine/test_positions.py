"""Positions as people write them, and as the commands read them."""

import json
from collections import Counter

import pytest

from rainforest import BadInput, IllegalSetup, costa_rica, tropico
from rainforest.costa_rica import Pass, Reveal, Take, Tile
from tests.support.records import CELLS, flip, rainforest, take, verdict
from tests.support.tables import forest, parrots, tile

GONE = [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("record", "clause"),
    [
        (forest(over=True), "costa-rica.end.no-explorers"),
        (forest(scores=[1, 0, 0]), "costa-rica.score.total"),
        (forest(winners=[0]), "costa-rica.winner.points"),
        (forest(legal=[]), "costa-rica.turn.choices"),
        (parrots(over=True), "tropico.end.five-cards"),
        (parrots(winners=[1]), "tropico.end.five-cards"),
        (parrots(legal=[]), "tropico.turn.choices"),
    ],
)
def test_what_follows_from_a_position_is_checked_and_not_set(record, clause):
    result = verdict(record)
    assert (result["status"], result["step"], result["clauses"][0]) == ("fail", None, clause)
    assert "does not fit the rest of it" in result["message"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (forest(leeder=0), 'position: .*did you mean "leader"'),
        (forest(face_down=[[0, 0], [0, 0]]), r"position.face_down: \[0, 0\] is listed twice"),
        (forest(waiting=[0]), "position.waiting: this belongs to a round in progress"),
        (forest(revealed=[[4, 0]]), 'needs "exploring" too'),
        (forest(path=[(4, 0)], unknown=[(4, 0)]), r"revealed\[0\]: this tile is face up"),
        (forest(animals=[{"frog": -1}, {}, {}]), r"position.animals\[0\].frog: "),
        (forest(discarded=10**9), "position.discarded: expected a count from 0 to 72"),
        (forest(discarded=2, discards=[]), 'this is 2, but "discards" lists 0'),
        (
            forest(GONE[:1], animals=[{}] * 3, piles=[[tile("monkey")], [], []]),
            'these are not the animals of "piles"',
        ),
        (parrots(answered=[1]), 'needs "answers" too'),
        (parrots(answers=["0"]), "position.answers: expected an answer or null for each of 3"),
        (parrots(question_number=0), "position.question_number: questions are numbered from 1"),
        (parrots() | {"position": 3}, "position: expected an object"),
    ],
)
def test_a_malformed_position_names_its_place(record, message):
    module = costa_rica if record["game"] == "costa-rica" else tropico
    with pytest.raises(BadInput, match=message):
        module.from_record(record)


def test_check_and_replay_start_at_the_position(tmp_path):
    steps = [flip(1, 4, 0), take(1) | {"expect": {"scores": [0, 6, 0]}}]
    record = forest(GONE, leader=1, animals=[{}, {"monkey": 2}, {}]) | {"steps": steps}
    assert verdict(record)["status"] == "pass"
    path, page = tmp_path / "game.json", tmp_path / "game.html"
    path.write_text(json.dumps(record))
    output = rainforest("replay", path)
    assert output.status == 0
    assert "starts from a position. 0 Player 1 flips [4, 0]" in output.text
    assert "Player 1 takes monkey" in output.text
    assert rainforest("replay", path, "--html", page).status == 0
    assert "takes monkey" in page.read_text("utf-8")


def test_a_position_with_no_steps_is_a_claim():
    assert verdict(forest())["status"] == "pass"
    assert verdict(forest(leader=None))["status"] == "fail"
    assert verdict(forest(leader=None) | {"refused": True})["status"] == "pass"


def test_a_typed_in_table_has_to_be_resampled_before_a_flip():
    typed = costa_rica.from_record(forest(GONE, unknown=CELLS, animals=[{"frog": 4}, {}, {}]))
    with pytest.raises(BadInput, match="does not say what it shows"):
        typed.apply(Reveal(0, 0, (4, 0)))
    # The stand-in has one tile with two frogs.
    with pytest.raises(IllegalSetup, match="No tiles of the box add up"):
        costa_rica.resample(typed, 0, components=costa_rica.stand_in())
    box = [Tile("wetland", ("frog", "frog"))] * 2 + [Tile("forest", ("beetle",))] * 70
    game = costa_rica.resample(typed, 0, components=box)
    assert game.apply(Reveal(0, 0, (4, 0))).apply(Pass(0)).apply(Take(1, 1)).scores == (10, 1, 0)


def test_the_unseen_tiles_are_the_box_without_those_that_came_to_light():
    box = Counter(costa_rica.stand_in())
    game = costa_rica.new_game(2, seed=3)
    assert Counter(costa_rica.unseen_tiles(game)) == box
    game = game.apply(Reveal(0, 0, (4, 0))).apply(Take(0, 0)).apply(Reveal(1, 1, (4, -4)))
    view = game.view(None)
    seen = Counter([*view.piles[0], view.revealed[0][1]])
    for same in (game, costa_rica.from_record(game.to_position())):
        assert Counter(costa_rica.unseen_tiles(same)) == box - seen


def test_tropicos_right_answer_wins_the_check():
    game = tropico.new_game(2, seed=5)
    while not game.is_over:
        right = tropico.right_answer(game)
        wrong = next(answer for answer in game.view(1).offered if answer != right)
        game = game.apply(tropico.Answer(0, right)).apply(tropico.Answer(1, wrong))
    assert (game.scores, len(game.actions), tropico.right_answer(game)) == ((5, 0), 10, None)


def test_a_tropico_table_can_be_typed_in_without_the_cards_that_nobody_has_seen():
    game = tropico.new_game(3, seed=2).apply(
        tropico.Answer(1, tropico.new_game(3, seed=2).view(1).offered[0])
    )
    record = game.to_position()
    deck = record["setup"]["deck"]
    pile = [{"animal": card["animal"], "color": card["color"]} for card in deck[:5]]
    record["setup"]["deck"] = [*pile, {"question": deck[5]["question"]}, *[None] * 34]
    typed = tropico.from_record(record)
    assert tropico.right_answer(typed) == tropico.right_answer(game)
    whole = tropico.resample(typed, 1, seed=0)
    assert whole.view(1) == game.view(1)
    assert all(len(card) == 3 for card in whole.to_record()["setup"]["deck"])
