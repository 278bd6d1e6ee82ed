"""Going back, and going on from a record, a position, an example or an earlier visit."""

import json
from itertools import islice
from random import Random

import pytest

from rainforest import costa_rica, tropico
from rainforest._engine.bots import play_out
from rainforest._records.story import story
from rainforest._vectors import directed_vectors
from rainforest_site.pages.examples import is_worked_example, judged
from tests.playground.page import Page, Refused, released
from tests.support.records import independent, verdict

COVER, GATHER, HOLD = {"type": "cover"}, {"type": "gather"}, {"type": "hold"}
MODULES = {"costa-rica": costa_rica, "tropico": tropico}


@pytest.fixture
def page():
    return Page()


def on_the_table(page):
    record = page.ask("save")
    return MODULES[record["game"]].from_record(record)


def moments(name, count):
    module = MODULES[name]
    start = module.new_game(3, seed=5)
    moves = play_out(start, [module.BOTS["random"]] * 3, Random(5))
    return [start, *(game for _, game in islice(moves, count))]


def test_undo_returns_to_each_choice_of_the_person_in_turn(page):
    scenes = page.play_out(page.start("costa-rica", ["hasty", "", "careful"]), Random(0))
    choices = [page.moves() for scene in scenes if not (scene["bot_due"] or scene["over"])]
    for moves in reversed(choices):
        scene = page.ask("undo")
        assert page.moves() == moves
        assert not scene["bot_due"]
    assert not scene["can_undo"]
    with pytest.raises(Refused, match="no move to take back"):
        page.ask("undo")


@pytest.mark.parametrize("answered", [1, 2, 3])
def test_undo_shows_nothing_of_a_sealed_answer(answered):
    screens = []
    for pick in (0, 1):
        page = Page()
        page.start("tropico", ["", "", "sharp", ""])
        page.click(COVER)
        for _ in range(answered):
            page.answer(pick)
        screens.append([(page.ask("undo"), page.click(HOLD)) for _ in range(answered)])
    assert screens[0] == screens[1]
    assert [move["player"] for move in page.moves()] == [2]


def test_undo_after_the_answers_were_seen_asks_everybody_again(page):
    page.start("tropico", ["", "", ""])
    asked = page.click(COVER)
    for pick in range(3):
        page.answer(pick)
    page.click(GATHER)
    scene = page.ask("undo")
    assert page.moves() == []
    assert scene == asked | {"news": ["The last question is asked again."]}


def test_nothing_of_the_outcome_shows_until_everybody_is_back():
    screens = []
    for picks in ([0, 0], [0, 1], [1, 1]):
        page = Page()
        page.start("tropico", ["", ""])
        page.click(COVER)
        *_, waiting = map(page.answer, picks)
        assert Page().ask("resume", kept=page.ask("snapshot")) == waiting
        screens.append(waiting)
    assert screens[0] == screens[1] == screens[2]
    assert [each["choice"] for each in waiting["buttons"]] == [GATHER]


@pytest.mark.parametrize("name", MODULES)
def test_a_record_is_played_on_from_any_step(page, name):
    games = moments(name, 9)
    page.open(json.dumps(games[-1].to_record()))
    for scene, game in enumerate(games):
        page.ask("play-on", index=0, scene=scene)
        assert on_the_table(page) == game


@pytest.mark.parametrize("name", MODULES)
def test_a_position_is_played_to_the_end_and_its_record_passes(page, name):
    game = moments(name, 10)[-1]
    scene = page.play_file(json.dumps(game.to_position()))
    assert on_the_table(page) == game
    assert not scene["can_undo"]
    assert Page().ask("resume", kept=page.ask("snapshot")) == scene
    list(page.play_out(scene, Random(0)))
    assert on_the_table(page).is_over
    assert verdict(page.ask("save"))["status"] == "pass"


def test_a_failing_record_is_played_on_from_before_its_fault(page):
    faulty = page.ask("faulty-example")
    with pytest.raises(Refused, match='fails at step 32; "Check a log" shows why'):
        page.play_file(json.dumps(faulty))
    page.open(json.dumps(faulty))
    page.ask("play-on", index=0, scene=page.ask("show-record", index=0)["stepper"]["open"])
    assert page.moves() == [step["action"] for step in faulty["steps"][:-1]]


def test_a_log_in_any_style_is_played_on_or_says_why_not(page):
    outcomes = set()
    for record in independent("loose"):
        page.open(json.dumps(record))
        if why := page.ask("show-record", index=0)["unplayable"]:
            with pytest.raises(Refused, match="nobody can play on from this record, since"):
                page.ask("play-on", index=0, scene=3)
        else:
            scene = page.ask("play-on", index=0, scene=3)
            assert Page().ask("resume", kept=page.ask("snapshot")) == scene
        outcomes.add(bool(why))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "vector", list(filter(is_worked_example, directed_vectors())), ids=lambda vector: vector.id
)
def test_a_worked_example_is_played_on_from_what_its_picture_shows(page, vector):
    scenes = list(story(judged(vector)))
    index = max(n for n, scene in enumerate(scenes) if scene.game and not scene.game.is_over)
    scene = page.ask("play-example", id=vector.id, scene=index)
    assert on_the_table(page) == scenes[index].game
    assert scene["buttons"]


@pytest.mark.parametrize("name", MODULES)
def test_what_the_release_saved_opens_whole(name):
    kept, from_storage, from_file = json.loads(released(name, "storage")), Page(), Page()
    for page, scene in [
        (from_storage, from_storage.ask("resume", kept=kept)),
        (from_file, from_file.play_file(released(name, "file"))),
    ]:
        assert page.ask("snapshot")["record"] == kept["record"]
        assert scene["bots"] == kept["bots"]


def test_a_saved_file_remembers_who_the_bots_are(page):
    page.start("costa-rica", ["spoiler", "", "hasty"], ["", "Ana", ""])
    scene = Page().play_file(json.dumps(page.ask("save")))
    assert (scene["names"], scene["bots"]) == (["Red", "Ana", "Yellow"], ["spoiler", "", "hasty"])


@pytest.mark.parametrize("part", ["record", "bots", "seed", "memory"])
@pytest.mark.parametrize("damage", [None, "x", [[]], {"showing": 3}])
def test_a_damaged_snapshot_is_refused_and_the_game_on_the_table_stays(page, part, damage):
    scene = page.start("tropico", ["", "sharp"])
    with pytest.raises(Refused, match=r"expected|missing"):
        page.ask("resume", kept=page.ask("snapshot") | {part: damage})
    assert page.ask("look") == scene
