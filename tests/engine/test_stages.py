"""At every stage and for every seat, JSON views, resampling and saving lose nothing."""

from collections import Counter

import pytest
from hypothesis import example, given, settings

from rainforest import costa_rica, tropico
from tests.engine.games import both_games, played, seeds, sent

EVERY_STAGE = {
    costa_rica: {"first flip", "offer", "forced choice", "next flip", "over"},
    tropico: {"no answer", "some answers", "play-off", "over"},
}


def stage(game):
    view = game.view(None)
    if game.is_over:
        return "over"
    if isinstance(game, tropico.Game):
        if len(view.answered + view.waiting) < game.players:
            return "play-off"
        return "some answers" if view.answered else "no answer"
    if view.waiting:
        return "forced choice" if view.forced else "offer"
    return "next flip" if view.revealed else "first flip"


def pieces(game):
    setup = game._state.setup
    return Counter(setup.deck if isinstance(game, tropico.Game) else setup.tiles.values())


def check_resampling(module, game, seat, seed):
    data, box = sent(module.to_json(game.view(seat))), game.view(seat).components
    view = module.view_from_json(data)
    assert (view, view.components) == (game.view(seat), box)
    for source in (view, game):
        fresh = module.resample(source, seat, seed=seed)
        assert module.to_json(fresh.view(seat)) == data
        assert fresh.legal_actions(seat) == game.legal_actions(seat)
        assert pieces(fresh) <= Counter(box.cards if module is tropico else box)
    if module is costa_rica:
        assert costa_rica.unseen_tiles(view) == costa_rica.unseen_tiles(game)


def check_saving(module, game, seed):
    seats = [None, *range(game.players)]
    loaded, position = (module.from_record(sent(r)) for r in (game.to_record(), game.to_position()))
    assert (loaded.history, loaded.actions) == (game.history, game.actions)
    assert (position.history, position.actions) == ((), ())
    assert module.resample(loaded, 0, seed=seed) == module.resample(game, 0, seed=seed)
    for again in (loaded, position):
        assert (again, again.to_position()) == (game, game.to_position())
        assert [module.to_json(again.view(seat)) for seat in seats] == [
            module.to_json(game.view(seat)) for seat in seats
        ]
    from_view = module.resample(game.view(0), 0, seed=seed)
    assert module.from_record(sent(from_view.to_record())) == from_view


@both_games
def test_every_stage_and_seat(module):
    reached = set()

    @settings(max_examples=4)
    @given(seeds)
    @example(2 if module is costa_rica else 6)  # These games reach every stage.
    def check(seed):
        for name, game in {stage(game): game for game in played(module, seed)}.items():
            reached.add(name)
            check_saving(module, game, seed)
            for seat in (None, *range(game.players)):
                check_resampling(module, game, seat, seed)

    check()
    assert reached == EVERY_STAGE[module]


@pytest.mark.parametrize("seat", [None, 0])
def test_a_spectators_view_serves_any_seat_of_tropico(seat):
    game = tropico.new_game(3, seed=1)
    view = game.apply(game.legal_actions(0)[0]).view(None)
    answers = {tropico.resample(view, seat, seed=seed).view(0).own_answer for seed in range(40)}
    assert answers == set(view.offered)
