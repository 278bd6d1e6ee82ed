"""The strategies reach every part of a game, keep to what is asked, and shrink."""

import re

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from rainforest import BadInput, IllegalAction, IllegalSetup, costa_rica, strategies, tropico
from rainforest._games import GAMES
from tests.support.records import ROOT

MODULES = {"costa-rica": costa_rica, "tropico": tropico}
both = pytest.mark.parametrize("name", MODULES)


def drawn(strategy, count):
    examples = []

    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(example):
        examples.append(example)

    collect()
    return examples


@both
def test_games_come_at_every_moment_and_for_every_table(name):
    games, plugin = drawn(strategies.games(name), 200), GAMES[name]
    assert {(bool(g.actions), g.is_over) for g in games} == {
        (False, False),
        (True, False),
        (True, True),
    }
    assert {game.players for game in games} == set(plugin.rules.player_counts)
    readings = {reading for game in games for reading in game.rulings.items()}
    assert readings == {
        (r.name, each) for r in plugin.rules.rulings.values() for each in r.readings
    }


@both
def test_a_game_shrinks_to_few_actions_few_players_and_the_default_readings(name):
    quietly = settings(phases=[Phase.generate, Phase.shrink])
    game = find(strategies.games(name), lambda game: len(game.actions) >= 3, settings=quietly)
    assert (len(game.actions), game.players) == (3, 2)
    assert game.rulings == MODULES[name].new_game(2).rulings


def test_games_keep_to_what_is_asked():
    readings = {"dead_end": ["discard", "last_offered_takes"], "score_cap": "none"}
    games = drawn(strategies.games("costa-rica", players=[3, 5], rulings=readings, over=True), 25)
    assert {game.players for game in games} == {3, 5}
    assert {game.rulings["dead_end"] for game in games} == set(readings["dead_end"])
    assert {(game.rulings["score_cap"], game.is_over) for game in games} == {("none", True)}
    for two_colors in (True, False):
        games = drawn(strategies.games("costa-rica", two_colors=two_colors, over=False), 15)
        found = {(game.to_record()["setup"]["two_colors"], game.is_over) for game in games}
        assert found == {(two_colors, False)}


def documented_cases():
    page = (ROOT / "docs/programmers/hypothesis.md").read_text("utf-8")
    for name, plugin in GAMES.items():
        (row,) = re.findall(rf"^\| {plugin.rules.title} \| (.*) \|$", page, re.MULTILINE)
        yield from ((name, case) for case in re.findall("`(.*?)`", row))


@pytest.mark.parametrize(("name", "case"), list(documented_cases()))
def test_a_rare_case_has_just_come_about(name, case):
    (wanted,) = [each for each in GAMES[name].coverage.rare_cases if each.name == case]
    assert all(map(wanted.is_in, drawn(strategies.games(name, rare_case=case), 4)))


def test_a_rare_case_keeps_to_the_other_arguments():
    for game in drawn(strategies.games("tropico", players=5, rare_case="a play-off"), 5):
        *_, second, first = sorted(game.scores)
        assert (game.players, second == first >= 5, game.is_over) == (5, True, False)


def test_a_rare_case_that_is_ruled_out_says_so(monkeypatch):
    monkeypatch.setattr("rainforest._scenarios.setups._MOST_GAMES_SEARCHED", 5)
    never = strategies.games("costa-rica", two_colors=False, rare_case="a forced choice of colour")
    with pytest.raises(BadInput, match="the other arguments may rule it out"):
        drawn(never, 1)


@both
def test_every_box_can_be_dealt(name):
    boxes, module = drawn(strategies.components(name), 30), MODULES[name]
    assert module.stand_in() in boxes
    assert len({module.new_game(2, seed=0, components=box) for box in boxes}) > 10


@both
@settings(max_examples=40)
@given(data=st.data())
def test_legal_actions_are_accepted_and_illegal_ones_refused(name, data):
    game = data.draw(strategies.games(name, components=strategies.components(name)))
    with pytest.raises(IllegalAction):
        game.apply(data.draw(strategies.illegal_actions(game)))
    assert strategies.legal_actions(game).is_empty == game.is_over
    for seat in game.to_act:
        action = data.draw(strategies.legal_actions(game, seat))
        assert game.apply(action).actions[-1].player == seat


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("costarica", {}, BadInput, 'did you mean "costa-rica"'),
        ("tropico", {"players": 9}, IllegalSetup, "tropico.setup.players"),
        ("tropico", {"two_colors": True}, BadInput, "Tropico has no such variant"),
        ("costa-rica", {"players": 3, "two_colors": True}, BadInput, r"none of \[3\] can play"),
        ("costa-rica", {"rulings": {"dead_end": 3}}, BadInput, "dead_end: expected a string"),
        ("costa-rica", {"rulings": {"dead_end": []}}, BadInput, "at least one reading"),
        ("costa-rica", {"rare_case": "stolen corner"}, BadInput, 'mean "a stolen corner"'),
        ("costa-rica", {"components": []}, IllegalSetup, "costa-rica.tiles.count"),
        ("costa-rica", {"over": "yes"}, TypeError, "over must be of type bool"),
    ],
)
def test_a_bad_argument_is_refused_before_any_draw(name, options, error, message):
    with pytest.raises(error, match=message):
        strategies.games(name, **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("costa-rica", {"two_colors": True, "rulings": {"score_cap": "none"}}),
        ("costa-rica", {"rare_case": "a tie broken"}),
        (
            "tropico",
            {"components": strategies.components("tropico").filter(tropico.stand_in().__ne__)},
        ),
    ],
)
def test_a_failing_game_is_printed_as_code_that_gives_the_same_game(name, options):
    failed = []

    @settings(phases=[Phase.generate])
    @given(game=strategies.games(name, **options))
    def fails(game):
        failed.append(game)
        assert len(game.actions) < 2

    with pytest.raises(AssertionError) as caught:
        fails()
    printed = caught.value.__notes__[0].partition("fails")[2]
    pasted = eval(f"dict{printed}", {"strategies": strategies})["game"]
    assert (pasted, pasted.actions) == (failed[-1], failed[-1].actions)


def test_components_may_come_from_a_generator():
    games = strategies.games("costa-rica", components=iter(costa_rica.stand_in()))
    assert drawn(games, 1)[0].view(0).components == costa_rica.stand_in()
