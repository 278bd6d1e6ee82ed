"""A source that the reference disagrees with, or that cannot be read, does not build."""

import pytest

from rainforest._vectors import VectorError, read_topic


def build(game, play, more=""):
    source = f'[name]\ntitle = "t"\nclauses = "setup.players"\n{more}\nplay = """\n{play}"""'
    (vector,) = read_topic(game, "topic", source)
    return vector.script({})


@pytest.mark.parametrize(
    ("game", "play", "message"),
    [
        ("costa-rica", "expect leader = 1", "at the start: leader is written as 1"),
        ("costa-rica", "0 flips 4,0; legal 0 takes", "at step 0 .*legal is written"),
        ("costa-rica", "0 flips 4,0 frog; 0 takes; expect animals = [{}, {}]", "animals is"),
        ("costa-rica", "groups 0 gone", "groups is written"),
        ("costa-rica", "groups 0 on 4,0 with 0 1", "groups is written"),
        ("costa-rica", "finish 6 frog / 6 frog; over with 21 21, won by 0", "winners is"),
        ("costa-rica", "refuse 0 flips 4,0 by explore.leader", "should refuse it, but got None"),
        (
            "costa-rica",
            "refuse 1 flips 4,0 by explore.own-group",
            "should refuse it, but got costa-rica.explore.leader",
        ),
        ("costa-rica", "1 flips 4,0", "at '1 flips 4,0': Player 0 leads"),
        ("costa-rica", "0 flips 0,0", r"say which group flips \[0, 0\]"),
        ("costa-rica", "0 flips 4,0 tiger", "there is no tile 'tiger'"),
        ("costa-rica", "0 dances", "cannot read '0 dances'"),
        ("costa-rica", "all pass", "nothing is on offer"),
        ("costa-rica", "finish 6 frog", "one list for each colour"),
        ("costa-rica", "1 takes from 0 1 2 3 4 5; finish nothing / frog", "ended before"),
        ("costa-rica", "* 0 flips 4,0\n* 0 takes", "one point"),
        ("costa-rica", "expect leeder = 0", "there is no field 'leeder'"),
        ("tropico", "right 0; expect scores = [0, 1]", "scores is written"),
        ("tropico", "draw pile 4-39", "draw is written"),
        ("tropico", "ask count red; ask count blue", "card 5 has its question already"),
        ("tropico", "ask count red; 0 says 0; agree on red frog", "half answered"),
        ("tropico", "6 times: right 0", "the game is over"),
        ("tropico", "ask count tiger", "neither an animal nor a colour"),
        ("tropico", "0 shrugs", "cannot read '0 shrugs'"),
    ],
)
def test_a_faulty_source_is_named_with_its_place(game, play, message):
    with pytest.raises(VectorError, match=rf"^{game}\.topic\.name: .*{message}"):
        build(game, play)


def test_a_setup_that_is_allowed_cannot_be_marked_refused():
    with pytest.raises(VectorError, match="the setup is not refused"):
        build("tropico", "", "refused = true")


def test_a_misspelt_key_is_refused():
    with pytest.raises(VectorError, match="unknown key 'player'"):
        build("tropico", "", "player = 3")


def test_a_path_deals_its_tiles_and_everybody_passes_between_them():
    script = build("costa-rica", "0 flips 4,0 frog+basilisk! > 3,0 beetle; expect over = false")
    assert script["steps"] == [
        {"action": {"player": 0, "type": "reveal", "group": 0, "at": [4, 0]}},
        {"action": {"player": 0, "type": "pass"}},
        {"action": {"player": 1, "type": "pass"}},
        {
            "action": {"player": 0, "type": "reveal", "group": 0, "at": [3, 0]},
            "expect": {"over": False},
        },
    ]
    tile = {"at": [4, 0], "terrain": "wetland", "animals": ["frog", "basilisk"], "threat": True}
    assert tile in script["setup"]["tiles"]


def test_a_question_is_dealt_to_the_card_on_top_of_the_draw_pile():
    script = build("tropico", "right 0; ask as_many red frog on blue snake", "players = 3")
    question = {"kind": "as_many", "of": "red", "as": "frog"}
    assert script["setup"]["deck"][6] == {"animal": "snake", "color": "blue", "question": question}
