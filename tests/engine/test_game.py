"""The interface that both games offer to a program."""

import copy
import json
import pickle
import subprocess
import sys
from random import Random

import pytest

from rainforest import BadInput, IllegalAction, IllegalSetup, costa_rica, tropico
from rainforest.costa_rica import Pass, Reveal, Take, Tile
from rainforest.tropico import Answer, Card, Deck, Question
from tests.engine.games import RULINGS
from tests.support.records import board, example

both = pytest.mark.parametrize("module", [costa_rica, tropico], ids=["costa-rica", "tropico"])
RED_PARROTS = [Card("parrot", "red", Question("count", "red"))] * 40


def finished(module, bot="random", seed=1):
    game, rng = module.new_game(3, seed=seed), Random(seed)
    while not game.is_over:
        game = game.apply(module.BOTS[bot](game, rng.choice(game.to_act), rng))
    return game


@both
def test_a_seed_fixes_the_deal(module):
    assert module.new_game(3, seed=1) == module.new_game(3, seed=1) != module.new_game(3, seed=2)
    assert len({module.new_game(3, seed=seed) for seed in (1, 1, 2)}) == 2


@both
def test_a_game_cannot_be_changed(module):
    game = module.new_game(3, seed=1)
    assert game.apply(game.legal_actions()[0]) != game == module.new_game(3, seed=1)
    for name in ("scores", "events", "anything"):
        with pytest.raises(AttributeError):
            setattr(game, name, None)


@both
def test_a_game_survives_records_pickles_and_copies(module):
    game = finished(module)
    record = game.to_record()
    from_json = module.from_record(json.loads(json.dumps(record)))
    for again in (
        from_json,
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        copy.copy(game),
    ):
        assert (again, hash(again), again.events) == (game, hash(game), game.events)
        assert again.to_record() == record


def test_a_very_long_game_can_be_pickled():
    game = tropico.new_game(2, deal=RED_PARROTS)
    for _ in range(3000):
        game = game.apply(Answer(0, "0")).apply(Answer(1, "1-2"))
    assert len(pickle.loads(pickle.dumps(game)).to_record()["steps"]) == 6000


@pytest.mark.parametrize(
    ("module", "bot"), [(module, bot) for module in (costa_rica, tropico) for bot in module.BOTS]
)
def test_every_bot_can_finish_a_game(module, bot):
    game = finished(module, bot)
    assert (game.is_over, game.legal_actions(), game.to_act) == (True, (), ())
    assert "The game is over" in str(game)


def test_an_illegal_action_names_its_clause_and_says_why():
    game = costa_rica.new_game(3, seed=1)
    with pytest.raises(IllegalAction) as caught:
        game.apply(Reveal(0, 0, (3, 0)))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.clause == "costa-rica.explore.first-tile"
    assert error.reason == "[3, 0] does not touch group 0, on [5, 0]."
    assert error.rule in str(error)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Pass(True),
        lambda: Take(0, 1.0),
        lambda: Reveal(0, 0, [4, 0]),
        lambda: Reveal(0, 0, (4.0, 0)),
        lambda: Answer(0, 1),
        lambda: Answer(0, "yes", True),
        lambda: costa_rica.new_game(3, seed=1).apply(Answer(0, "yes")),
        lambda: tropico.new_game(3, seed=1).apply({"player": 0}),
        lambda: costa_rica.new_game(3.0),
        lambda: costa_rica.new_game(2, two_colors="no"),
        lambda: costa_rica.new_game(2, seed=1, deal=board()),
        lambda: costa_rica.new_game(2, components=[Tile("forest", "monkey")] * 72),
        lambda: tropico.new_game(2, seed=1, deal=RED_PARROTS),
        lambda: Deck(RED_PARROTS, animals="parrot"),
    ],
)
def test_a_value_of_the_wrong_type_is_not_taken_for_another(build):
    with pytest.raises(TypeError):
        build()


@pytest.mark.parametrize(
    ("module", "players", "options", "clause"),
    [
        (costa_rica, 1, {}, "setup.players"),
        (costa_rica, 6, {}, "setup.players"),
        (costa_rica, 3, {"two_colors": True}, "two-colors.players"),
        (costa_rica, 3, {"first": 3}, "setup.first-leader"),
        (costa_rica, 2, {"deal": {}}, "board.hexagon"),
        (costa_rica, 2, {"deal": board() | {(0, 0): Tile("forest", ("frog",))}}, "tiles.terrains"),
        (costa_rica, 2, {"components": [Tile("forest", ("monkey",))] * 71}, "tiles.count"),
        (costa_rica, 2, {"components": [Tile("forest", ("monkey",) * 3)] * 72}, "tiles.face"),
        (tropico, 1, {}, "setup.players"),
        (tropico, 9, {}, "setup.players"),
        (tropico, 2, {"deal": RED_PARROTS[1:]}, "cards.deck"),
        (tropico, 2, {"deal": Deck(RED_PARROTS, animals=["sloth"])}, "cards.sides"),
        (tropico, 2, {"deal": Deck(RED_PARROTS, ranges=["0-2", "2+"])}, "cards.one-meaning"),
    ],
)
def test_a_forbidden_setup_names_its_clause(module, players, options, clause):
    with pytest.raises(IllegalSetup) as caught:
        module.new_game(players, **options)
    assert caught.value.clause.partition(".")[2] == clause


def test_a_question_holds_nothing_that_a_record_would_lose():
    with pytest.raises(BadInput, match='a count question has no use for "position"'):
        tropico.new_game(2, deal=[Card("frog", "red", Question("count", "red", position=3))] * 40)
    with pytest.raises(TypeError, match="answers must be of type tuple"):
        tropico.new_game(
            2, deal=[Card("frog", "red", Question("count", "red", answers=["0"]))] * 40
        )


def test_a_misspelt_ruling_gets_the_nearest():
    with pytest.raises(BadInput, match='did you mean "dead_end"'):
        costa_rica.new_game(2, rulings={"deadend": "discard"})
    with pytest.raises(BadInput, match='did you mean "at_least"'):
        tropico.new_game(2, rulings={"as_many": "atleast"})


def test_nothing_public_gives_away_a_sealed_answer():
    start = tropico.new_game(3, deal=RED_PARROTS)
    one, other = start.apply(Answer(0, "0")), start.apply(Answer(0, "5+"))
    assert (one.events, str(one), repr(one)) == (other.events, str(other), repr(other))
    assert one.view(1) == other.view(1)
    assert (one.view(0).own_answer, other.view(0).own_answer) == ("0", "5+")
    with pytest.raises(ValueError, match="the seats are 0 to 2"):
        one.view(-1)


def test_a_record_that_breaks_a_rule_does_not_open():
    with pytest.raises(IllegalAction, match="Step 21") as caught:
        costa_rica.from_record(example("wrong"))
    assert caught.value.clause == "costa-rica.threats.discard"
    with pytest.raises(BadInput, match='unknown game "costa-rica"'):
        tropico.from_record(example("costa-rica"))


def test_the_picture_puts_things_where_they_are():
    game = costa_rica.new_game(2, deal=board(threats=[(4, 0)])).apply(Reveal(0, 0, (4, 0)))
    (middle,) = [line.split() for line in str(game).splitlines() if "[-4, 0] to [4, 0]" in line]
    assert middle[:11] == ["G3", *"ffffffff", "(1!", "G0"]


def test_importing_a_game_loads_no_tool():
    code = "import sys, rainforest; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rainforest_spec" in loaded
    assert not {"typer", "click", "rich", "hypothesis", "markdown", "numpy"} & set(loaded)


def test_a_late_answer_is_refused_and_one_that_names_no_question_is_not():
    game = tropico.new_game(2, deal=RED_PARROTS)
    assert game.view(0).question_number == 1
    # An agreement, a won card and a buried question each lead to the next number.
    for number, answers in enumerate([("0", "0"), ("0", "5+"), ("0", "1-2")], 1):
        game = game.apply(Answer(0, answers[0], number)).apply(Answer(1, answers[1]))
        assert game.view(None).question_number == number + 1
    for same in (game, *(tropico.from_record(r) for r in (game.to_record(), game.to_position()))):
        for number in (0, 3, 5):
            with pytest.raises(IllegalAction, match=f"Question 4 is open, not question {number}"):
                same.apply(Answer(0, "0", number))
        assert same.apply(Answer(0, "0", 4)).actions[-1] == Answer(0, "0")
    assert finished(tropico).view(0).question_number is None


def test_a_refusal_quotes_the_reading_in_force():
    game = tropico.new_game(3, deal=RED_PARROTS, rulings={"tie_play_on": "tied_only"})
    for _ in range(5):
        game = game.apply(Answer(0, "5+")).apply(Answer(1, "5+")).apply(Answer(2, "0"))
    with pytest.raises(IllegalAction) as caught:
        game.apply(Answer(2, "0"))
    assert caught.value.rule == RULINGS[tropico]["tie_play_on"].readings["tied_only"]
