"""What programs pass: NumPy's integers and any mapping work, and a wrong shape is named."""

from random import Random
from types import MappingProxyType

import numpy as np
import pytest

from rainforest import BadInput, costa_rica, tropico
from rainforest.conformance import check_engine, fuzz_engine, reference_engine, state_machine

both = pytest.mark.parametrize("module", [costa_rica, tropico], ids=["costa-rica", "tropico"])


def read_only(value):
    if isinstance(value, dict):
        return MappingProxyType({key: read_only(entry) for key, entry in value.items()})
    if isinstance(value, list):
        return tuple(map(read_only, value))
    return np.int16(value) if type(value) is int else value


@both
def test_numpy_integers_work_wherever_an_int_does(module):
    game, zero = module.new_game(3, seed=7), np.uint8(0)
    assert module.new_game(np.int32(3), seed=np.int64(7)) == game
    assert (game.view(zero), game.legal_actions(zero)) == (game.view(0), game.legal_actions(0))
    assert type(module.to_json(game.view(zero))["player"]) is int
    assert module.resample(game, zero, seed=np.int64(1)) == module.resample(game, 0, seed=1)
    for bot in module.BOTS.values():
        assert module.to_json(bot(game, zero, Random(0))) == module.to_json(bot(game, 0, Random(0)))


@both
def test_any_mapping_works_as_a_record_or_an_action(module):
    start = module.new_game(3, seed=7)
    action = start.legal_actions()[-1]
    game = start.apply(action)
    assert module.from_record(read_only(game.to_record())) == game
    assert module.from_record(read_only(game.to_position())) == game
    assert module.action_from_json(read_only(module.to_json(action))) == action


@both
def test_a_seed_and_its_negative_differ(module):
    game = module.new_game(3, seed=7)
    assert game != module.new_game(3, seed=-7) == module.new_game(3, seed=np.int8(-7))
    assert module.resample(game, 0, seed=7) != module.resample(game, 0, seed=-7)


@both
def test_each_player_has_their_own_share_of_the_legal_actions(module):
    start = module.new_game(3, seed=7)
    game = start.apply(start.legal_actions()[0])
    shares = [game.legal_actions(seat) for seat in range(3)]
    assert sum(shares, ()) == game.legal_actions()
    assert tuple(seat for seat, share in enumerate(shares) if share) == game.to_act
    with pytest.raises(ValueError, match="the seats are 0 to 2, not 3"):
        game.legal_actions(3)


def test_a_bot_will_not_play_out_of_turn():
    table = tropico.new_game(2, seed=0)
    waiting = [
        (costa_rica, costa_rica.new_game(2, first=1)),
        (tropico, table.apply(table.legal_actions(0)[0])),
    ]
    for module, game in waiting:
        for bot in module.BOTS.values():
            with pytest.raises(ValueError, match=r"not the turn of player 0: to_act is \(1,\)"):
                bot(game, 0, Random(0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: costa_rica.new_game(2, deal=costa_rica.stand_in()), "deal must be a mapping"),
        (lambda: costa_rica.new_game(2, deal={(0, 0): "frog"}), "a tile must be of type Tile"),
        (lambda: costa_rica.new_game(2, components="tiles.csv"), "must be a list of tiles"),
        (lambda: tropico.new_game(2, deal={0: 1}), "deal must be a list of cards"),
        (lambda: tropico.new_game(2, deal=[{}] * 40), "a card must be of type Card"),
        (lambda: tropico.new_game(2, rulings="at_least"), "rulings must be a mapping"),
        (lambda: costa_rica.score(["frog"]), "a tile must be of type Tile"),
        (lambda: costa_rica.score(3), "animals must be a list of tiles, or a mapping"),
        (lambda: costa_rica.unseen_tiles(tropico.new_game(2)), "a game or a view of Costa Rica"),
        (lambda: tropico.right_answer(costa_rica.new_game(2)), "expected a game of Tropico"),
        (lambda: state_machine("node engine.js"), "expected a function from a request"),
    ],
)
def test_a_wrong_shape_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "options", "message"),
    [
        (check_engine, {"skip": "typo"}, 'skip: no case matches "typo"'),
        (check_engine, {"run": ["typo"]}, 'run: no case matches "typo"'),
        (fuzz_engine, {"games": 0}, "games: expected 1 or more"),
        (state_machine, {"game": "tropic"}, 'did you mean "tropico"'),
    ],
)
def test_a_run_that_would_check_the_wrong_thing_is_refused(call, options, message):
    with pytest.raises(BadInput, match=message):
        call(reference_engine(), **options)


LONG = "x" * 100_000
A_CARD = tropico.Card("frog", "red", tropico.Question("count", "red"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: tropico.new_game(2).apply(tropico.Answer(0, LONG)),
        lambda: tropico.new_game(2).apply(LONG),
        lambda: tropico.new_game(2).view(LONG),
        lambda: tropico.new_game(LONG),
        lambda: tropico.new_game(2, rulings=LONG),
        lambda: tropico.new_game(2, rulings={LONG: "top"}),
        lambda: tropico.new_game(2, rulings={"as_many": LONG}),
        lambda: tropico.new_game(2, deal=[tropico.Card(LONG, "red", A_CARD.question)] * 40),
        lambda: tropico.new_game(
            2, deal=[tropico.Card("frog", "red", tropico.Question("count", LONG))] * 40
        ),
        lambda: tropico.new_game(2, deal=tropico.Deck([A_CARD] * 40, ["frog", LONG, LONG])),
        lambda: tropico.Deck([A_CARD], animals=LONG),
        lambda: tropico.Answer(LONG, "yes"),
        lambda: tropico.Answer(0, [LONG]),
        lambda: tropico.action_from_json({"type": "answer", "player": 0, LONG: 1}),
        lambda: tropico.action_from_json([[LONG] * 8] * 8),
        lambda: tropico.to_json(LONG),
        lambda: tropico.right_answer(LONG),
        lambda: tropico.resample(LONG, 0),
        lambda: tropico.BOTS["random"](tropico.new_game(2), LONG, Random()),
        lambda: costa_rica.Reveal(0, 0, (LONG, [LONG] * 1000)),
        lambda: costa_rica.new_game(2, components=[costa_rica.Tile(LONG, ("frog",))] * 72),
        lambda: costa_rica.new_game(2, components=[costa_rica.Tile("forest", (LONG,))] * 72),
        lambda: costa_rica.new_game(2, deal={LONG: costa_rica.stand_in()[0]}),
        lambda: costa_rica.score({LONG: 1}),
        lambda: costa_rica.unseen_tiles({LONG: LONG}),
        lambda: costa_rica.view_from_json({"rulings": LONG}),
        lambda: costa_rica.from_record({"format": LONG}),
    ],
)
def test_an_error_quotes_only_the_start_of_a_long_input(call):
    with pytest.raises((TypeError, ValueError), match="xxxx") as caught:
        call()
    assert len(str(caught.value)) < 400
    assert len(repr(caught.value)) < 400
