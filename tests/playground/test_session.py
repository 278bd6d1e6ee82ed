"""The playground's Python, spoken to in JSON as the page speaks to it."""

import json
from random import Random

import pytest

from rainforest import costa_rica, tropico
from rainforest_site.playground import log_file
from tests.playground.client import Client, Refused

COVER, HOLD, PASS = {"type": "cover"}, {"type": "hold"}, {"type": "pass"}


@pytest.fixture
def client():
    return Client()


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [
        ("costa-rica", ["", "careful", ""], {"rulings": {"dead_end": "discard"}}),
        ("costa-rica", ["", "patient"], {"two_colors": True}),
        ("costa-rica", ["hasty", "spoiler"], {}),
        ("tropico", ["forgetful", "", ""], {}),
        ("tropico", ["", *["rival"] * 7], {"rulings": {"tie_play_on": "tied_only"}}),
        ("tropico", ["sharp", "muddled"], {}),
    ],
)
def test_a_game_is_played_to_its_end_and_its_record_passes(client, game, bots, options):
    *_, last = client.play_out(client.start(game, bots, **options), Random(0))
    record = client.record
    played = (tropico if game == "tropico" else costa_rica).from_record(record)
    assert played.is_over
    assert options.get("rulings", {}).items() <= played.rulings.items()
    assert record["setup"].get("two_colors", False) == ("two_colors" in options)
    assert all(record["setup"]["players"][seat] in last["prompt"] for seat in played.winners)
    assert last["history"][-1]["text"] == last["prompt"]


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_a_game_is_resumed_where_it_was(client, game):
    screens = client.play_out(client.start(game, ["", "random"], ["Ana", ""]), Random(0))
    for screen, _ in zip(screens, range(6), strict=False):
        assert Client().ask("resume", snapshot=client.snapshot) == screen


def test_an_illegal_click_cites_its_clause_and_changes_nothing(client):
    client.start("costa-rica", ["", "careful"], ["Ana", "Bo"])

    def clause(screen):
        return screen["refusal"]["clause"].removeprefix("costa-rica.")

    assert clause(client.point(0, 0)) == "explore.first-tile"
    assert clause(client.click(PASS)) == "explore.must-flip"
    assert client.record["steps"] == []
    client.point(4, 0)
    assert clause(client.point(3, 0)) == "offers.one-at-a-time"
    client.click(PASS)
    assert client.click(PASS)["refusal"]["text"] == "The offer is with Bo, not Ana."


def test_a_tile_that_two_groups_touch_asks_which_and_a_group_can_be_chosen_first(client):
    screens = client.play_out(client.start("costa-rica", ["", ""], seed=14), Random(14))
    asking = next(screen for screen in screens if screen.get("asks_for_group"))
    first, second, *_ = (each["choice"] for each in asking["buttons"])
    assert first["at"] == second["at"]
    at = next(key for key, label in asking["cells"].items() if label == f"group {second['group']}")
    assert f"with group {second['group']}" in client.point(*map(int, at.split(",")))["prompt"]
    client.point(*first["at"])
    assert client.record["steps"][-1]["action"].items() >= second.items()


def test_an_answer_that_is_not_on_offer_cites_its_clause(client):
    client.start("tropico", ["", "sharp"])
    other = client.click(COVER)["other_buttons"][0]
    assert client.click(other["choice"])["refusal"]["clause"] == "tropico.question.answers"


def test_a_sealed_answer_leaves_no_trace_on_the_screen():
    screens = []
    for pick in (0, 1):
        client = Client()
        client.start("tropico", ["", "", "random"])
        assert client.click(COVER)["prompt"].startswith("Pass the screen to Player A.")
        handover = client.answer(pick)
        screens.append((handover, client.click(HOLD)))
    assert screens[0] == screens[1]


def test_the_pile_and_the_question_are_never_on_show_together(client):
    checks = 0
    for screen in client.play_out(client.start("tropico", ["", "random"]), Random(1)):
        if screen["over"]:
            break
        game, shown = tropico.from_record(client.record), json.dumps(screen)
        view, deck = game.view(0), game._state.setup.deck
        faces = {f"{deck[n].color} {deck[n].animal}" for n in game._state.table.pile}
        on_show = {face for face in faces if face in shown}
        if screen["buttons"][0]["choice"] != COVER:
            assert on_show == {str(view.top)}
            assert str(view.question) in shown
        elif "Cover" in screen["buttons"][0]["label"]:
            checks += 1
            assert on_show == faces
            assert f"Question: {view.question}" not in " ".join(shown.split())
    assert checks > 1


def test_names_stay_text_and_have_to_differ(client):
    screen = client.start("costa-rica", ["", ""], ["<img src=x>", "player 0"])
    assert "<img" not in screen["picture"]
    assert screen["prompt"].startswith("<img src=x>: ")
    with pytest.raises(Refused, match='two players are called "Ana"'):
        client.start("tropico", ["", ""], ["Ana", "Ana "])


def score(client, *piles, two_colors=False, **rulings):
    piles = list(piles) if two_colors else [[pile] for pile in piles]
    names = ["Ana", "Bo", "Cy"][: len(piles)]
    return client.ask(
        "score-costa-rica", names=names, piles=piles, two_colors=two_colors, rulings=rulings
    )


def test_a_real_game_is_scored_with_its_sums(client):
    full_set = dict.fromkeys(client.ask("menu")["species"], 1)
    result = score(client, {"jaguar": 3, "toucan": 1, "monkey": 5}, full_set, {"frog": 9})
    assert (result["scores"], result["winners"]) == ([22, 26, 28], [2])
    assert result["sums"][0] == ["1 for 1 toucan + 6 for 3 jaguars + 15 for 5 monkeys = 22"]
    assert result["sums"][1][0].endswith("20 for 1 full set = 26")
    assert score(client, {}, {"frog": 9}, score_cap="none")["scores"] == [0, 45]


def test_a_tie_is_broken_or_shared(client):
    broken = score(client, {"frog": 2, "monkey": 2}, {"toucan": 3})
    assert [line["text"] for line in broken["lines"][1:]] == [
        "The top score is tied. Most of one species: Ana has 2 and Bo has 3.",
        "The winner on the tie-break is Bo.",
    ]
    assert score(client, {"frog": 3}, {"toucan": 3})["winners"] == [0, 1]


@pytest.mark.parametrize(("reading", "winners"), [("pooled", [0]), ("best_color", [1])])
def test_two_colours_score_apart(client, reading, winners):
    ana, bo = [{"frog": 2}, {"frog": 2}], [{}, {"toucan": 3}]
    result = score(client, ana, bo, two_colors=True, two_color_tiebreak=reading)
    assert (result["scores"], result["winners"]) == ([6, 6], winners)


@pytest.mark.parametrize("count", [-1, 1.5, 100, "not a number", None])
def test_a_bad_count_is_named(client, count):
    with pytest.raises(Refused, match="Bo, frog: expected a whole number from 0 to 99"):
        score(client, {}, {"frog": count})


@pytest.mark.parametrize(
    ("cards", "empty", "winners", "clause"),
    [
        ([5, 4], False, [0], "five-cards"),
        ([4, 4], False, [], "five-cards"),
        ([5, 5], False, [], "tie"),
        ([3, 3], True, [0, 1], "empty-pile"),
    ],
)
def test_a_real_game_of_tropico_is_judged(client, cards, empty, winners, clause):
    result = client.ask(
        "score-tropico", names=["", ""], cards=cards, pile_is_empty=empty, rulings={}
    )
    assert (result["winners"], result["lines"][0]["clause"]) == (winners, f"tropico.end.{clause}")


def test_a_file_opens_on_its_first_fault(client):
    faulty = client.ask("faulty-example")
    last = len(faulty["steps"]) - 1
    sound = faulty | {"steps": faulty["steps"][:last]}
    found = client.open("\n".join(map(json.dumps, [sound, faulty, {"format": "x"}])))
    assert found["summary"] == "log: 1 conforming, 1 failing and 1 unreadable."
    assert found["records"][found["open"]]["label"] == f"Record 2 fails at step {last}"
    shown = client.ask("show-record", index=1)
    screen = shown["stepper"]["frames"][shown["stepper"]["open"]]
    assert (screen["kind"], screen["step"]) == ("failure", last)
    assert "passes_omitted" in shown["notes"][0]
    assert "line 3" in client.ask("show-record", index=2)["notes"][0]
    assert client.open(json.dumps(faulty), ["passes_omitted"])["records"][0]["status"] == "pass"


@pytest.mark.parametrize("text", ["", "hello", "PK\x03\x04", "[1]", '{"format": '])
def test_what_is_no_log_is_reported(client, text):
    assert client.open(text)["summary"] == "log: the file cannot be read."
    shown = client.ask("show-record", index=0)
    assert shown["notes"][0]
    assert shown["stepper"] is None


def test_a_long_file_says_that_it_was_cut(client, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_RECORDS", 2)
    found = client.open("\n".join([json.dumps(tropico.new_game(2).to_record())] * 3))
    assert "2 empty. Only the first 2 were read" in found["summary"]


@pytest.mark.parametrize(("reading", "end"), [("first_revealed", "oldest"), ("top", "newest")])
def test_a_question_says_what_a_ruling_makes_it_mean(reading, end):
    client, prompts = Client(), set()
    for seed in range(20):
        rulings = {"position_from": reading, "as_many": "at_least"}
        client.start("tropico", ["", "sharp"], seed=seed, rulings=rulings)
        prompts.add(client.click(COVER)["prompt"])
    for asked, meant in [
        ("What colour is card", f"Card 1 is the {end}"),
        ("What animal is card", f"Card 1 is the {end}"),
        ("as many", "the answer is yes if there are more"),
    ]:
        assert {meant in prompt for prompt in prompts if asked in prompt} == {True}, asked
    assert {prompt[-1] for prompt in prompts if "How many" in prompt} == {"?"}
