"""Going back, and going on from a record, a position, an example or an earlier visit."""

import json
from itertools import islice
from random import Random

import pytest

from rainforest import costa_rica, tropico
from rainforest._checking.frames import frames_of
from rainforest._engine.bots import play_out
from rainforest._games import GAMES
from rainforest._vectors import directed_vectors
from rainforest_site.pages.examples import is_worked_example, judged
from tests.playground.client import Client, Refused, released
from tests.support.records import independent, verdict

COVER, GATHER, HOLD = {"type": "cover"}, {"type": "gather"}, {"type": "hold"}
MODULES = {"costa-rica": costa_rica, "tropico": tropico}


@pytest.fixture
def client():
    return Client()


def open_game(client):
    record = client.record
    return MODULES[record["game"]].from_record(record)


def moments(name, count):
    module = MODULES[name]
    start = module.new_game(3, seed=5)
    moves = play_out(start, [module.BOTS["random"]] * 3, Random(5))
    return [start, *(game for _, game in islice(moves, count))]


def test_undo_returns_to_each_choice_of_the_person_in_turn(client):
    screens = client.play_out(client.start("costa-rica", ["hasty", "", "careful"]), Random(0))
    choices = [client.moves() for screen in screens if not (screen["bot_due"] or screen["over"])]
    for moves in reversed(choices):
        screen = client.ask("undo")
        assert client.moves() == moves
        assert not screen["bot_due"]
    assert not screen["can_undo"]
    with pytest.raises(Refused, match="no move to take back"):
        client.ask("undo")


@pytest.mark.parametrize("answered", [1, 2, 3])
def test_undo_shows_nothing_of_a_sealed_answer(answered):
    screens = []
    for pick in (0, 1):
        client = Client()
        client.start("tropico", ["", "", "sharp", ""])
        client.click(COVER)
        for _ in range(answered):
            client.answer(pick)
        screens.append([(client.ask("undo"), client.click(HOLD)) for _ in range(answered)])
    assert screens[0] == screens[1]
    assert [move["player"] for move in client.moves()] == [2]


def test_undo_after_the_answers_were_seen_asks_everybody_again(client):
    client.start("tropico", ["", "", ""])
    asked = client.click(COVER)
    for pick in range(3):
        client.answer(pick)
    client.click(GATHER)
    screen = client.ask("undo")
    assert client.moves() == []
    assert screen == asked | {"news": ["The last question is asked again."]}


def test_nothing_of_the_outcome_shows_until_everybody_is_back():
    screens = []
    for picks in ([0, 0], [0, 1], [1, 1]):
        client = Client()
        client.start("tropico", ["", ""])
        client.click(COVER)
        *_, waiting = map(client.answer, picks)
        assert Client().ask("resume", snapshot=client.snapshot) == waiting
        screens.append(waiting)
    assert screens[0] == screens[1] == screens[2]
    assert [each["choice"] for each in waiting["buttons"]] == [GATHER]


@pytest.mark.parametrize("name", MODULES)
def test_a_record_is_played_on_from_any_step(client, name):
    games = moments(name, 9)
    client.open(json.dumps(games[-1].to_record()))
    for screen, game in enumerate(games):
        client.ask("play-on", index=0, frame=screen)
        assert open_game(client) == game


@pytest.mark.parametrize("name", MODULES)
def test_a_position_is_played_to_the_end_and_its_record_passes(client, name):
    game = moments(name, 10)[-1]
    screen = client.play_file(json.dumps(game.to_position()))
    assert open_game(client) == game
    assert not screen["can_undo"]
    assert Client().ask("resume", snapshot=client.snapshot) == screen
    list(client.play_out(screen, Random(0)))
    assert open_game(client).is_over
    assert verdict(client.record)["status"] == "pass"


def test_a_failing_record_is_played_on_from_before_its_fault(client):
    faulty = client.ask("faulty-example")
    with pytest.raises(Refused, match='fails at step 32; "Check a log" shows why'):
        client.play_file(json.dumps(faulty))
    client.open(json.dumps(faulty))
    client.ask("play-on", index=0, frame=client.ask("show-record", index=0)["stepper"]["open"])
    assert client.moves() == [step["action"] for step in faulty["steps"][:-1]]


def test_a_log_in_any_style_is_played_on_or_says_why_not(client):
    outcomes = set()
    for record in independent("loose"):
        client.open(json.dumps(record))
        if why := client.ask("show-record", index=0)["unplayable"]:
            with pytest.raises(Refused, match="nobody can play on from this record, since"):
                client.ask("play-on", index=0, frame=3)
        else:
            screen = client.ask("play-on", index=0, frame=3)
            assert Client().ask("resume", snapshot=client.snapshot) == screen
        outcomes.add(bool(why))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "vector", list(filter(is_worked_example, directed_vectors())), ids=lambda vector: vector.id
)
def test_a_worked_example_is_played_on_from_what_its_picture_shows(client, vector):
    screens = list(frames_of(judged(vector)))
    index = max(n for n, screen in enumerate(screens) if screen.game and not screen.game.is_over)
    screen = client.ask("play-example", id=vector.id, frame=index)
    assert open_game(client) == screens[index].game
    assert screen["buttons"]


def test_an_example_of_another_reading_says_so_and_cites_that_reading(client):
    ruling = GAMES["costa-rica"].rules.rulings["dead_end"]
    default, discard = ruling.readings[ruling.default], ruling.readings["discard"]
    screen = client.ask("play-example", id="costa-rica.ruling.dead_end.discard", frame=0)
    assert screen["notice"] == f"This example changes the usual rules. {discard}"
    assert "notice" not in client.ask("play-example", id="tropico.example.check", frame=0)

    vectors = {vector.id: vector for vector in directed_vectors()}
    client.open(json.dumps(vectors["costa-rica.ruling.dead_end.discard"].record({})))
    cited = [rule for _, _, rule in client.ask("show-record", index=0)["stepper"]["clauses"]]
    assert discard in cited
    assert default not in cited


@pytest.mark.parametrize("name", MODULES)
def test_what_the_release_saved_opens_whole(name):
    kept, from_storage, from_file = json.loads(released(name, "storage")), Client(), Client()
    for client, screen in [
        (from_storage, from_storage.ask("resume", snapshot=kept)),
        (from_file, from_file.play_file(released(name, "file"))),
    ]:
        assert client.record == kept["record"]
        assert screen["bots"] == kept["bots"]


def saved_file(client):
    """Return the text that the page saves for the client's game."""
    record, bots, seed, memory = map(client.snapshot.get, ("record", "bots", "seed", "memory"))
    return json.dumps(record | {"x_bots": bots, "x_playground": {"seed": seed, "memory": memory}})


@pytest.mark.parametrize("name", MODULES)
def test_a_saved_file_opens_as_it_was_at_every_stage(client, name):
    first = client.start(name, ["", "random", ""], ["Ana", "", "Bot 2"])
    for _ in islice(client.play_out(first, Random(0)), 12):
        other = Client()
        assert other.play_file(saved_file(client)) == Client().ask(
            "resume", snapshot=client.snapshot
        )
        assert other.snapshot == client.snapshot
    assert verdict(json.loads(saved_file(client)))["status"] == "pass"


def test_playing_on_from_the_last_step_of_a_saved_file_shows_no_covered_card(client):
    client.start("tropico", ["", ""])
    covered = client.click(COVER)
    client.open(saved_file(client))
    assert client.ask("play-on", index=0, frame=0) == covered


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_file_of_saved_games_gives_all_that_open_and_names_the_others(client, encoding, newline):
    lines, snapshots = [], []
    for name in MODULES:
        client.start(name, ["", "random"], ["Zoë", ""])
        lines.append(saved_file(client))
        snapshots.append(client.snapshot)
    games = client.read_games(newline.join([lines[0], '{"ga', lines[1]]).encode(encoding))
    assert [state["game"] for state in games["states"]] == snapshots
    (error,) = games["errors"]
    assert "line 2" in error


def test_a_log_of_many_games_is_not_taken_for_saved_games(client):
    record = json.dumps(tropico.new_game(2).to_record())
    with pytest.raises(Refused, match='several games; choose one under "Check a log"'):
        client.read_games(f"{record}\n{record}")


@pytest.mark.parametrize("part", ["record", "bots", "seed", "memory"])
@pytest.mark.parametrize("damage", [None, "x", [[]], {"showing": 3}])
def test_a_damaged_snapshot_is_refused_and_the_open_game_stays(client, part, damage):
    screen = client.start("tropico", ["", "sharp"])
    with pytest.raises(Refused, match=r"expected|missing"):
        client.ask("resume", snapshot=client.snapshot | {part: damage})
    assert client.ask("screen") == screen
