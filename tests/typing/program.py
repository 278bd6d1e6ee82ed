"""A user's program, which `test_typing.py` gives to the type checkers away from the checkout."""

from random import Random
from typing import Any, Literal, TypeVar, assert_never, assert_type

import numpy as np
from hypothesis.strategies import SearchStrategy

from rainforest import Event, Game, IllegalAction, costa_rica, strategies, tropico
from rainforest.conformance import CaseResult, Report, fuzz_engine, reference_engine, state_machine

G = TypeVar("G", bound=Game)
A = TypeVar("A")
V = TypeVar("V")


def play_out(game: G, rng: Random) -> G:
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions(game.to_act[0])))
    return game


def story(game: Game) -> list[tuple[str, str]]:
    events: tuple[Event, ...] = game.history
    return [(event.clause, str(event)) for event in events]


def after_first(game: Game[A, V]) -> tuple[A, V]:
    action = game.legal_actions()[0]
    return action, game.apply(action).view(None)


board = costa_rica.new_game(np.int64(3), seed=np.int64(7), components=costa_rica.stand_in())
table = tropico.new_game(3, components=tropico.stand_in())
assert_type(play_out(board, Random(0)), costa_rica.Game)
assert_type(play_out(table, Random(0)), tropico.Game)
assert_type(after_first(board), tuple[costa_rica.Action, costa_rica.View])
assert_type(after_first(table), tuple[tropico.Answer, tropico.View])
either: list[Game] = [board, table]
assert all(story(play_out(game, Random(0))) for game in either)

assert_type(board.view(0).groups[0], costa_rica.Group)
assert_type(board.view(0).face_down[0][0], costa_rica.Cell)
assert_type(table.view(0).top, tropico.Face)
assert_type(costa_rica.unseen_tiles(board), tuple[costa_rica.Tile, ...])
assert_type(tropico.right_answer(table), str | None)
assert_type(costa_rica.from_record(board.to_position()), costa_rica.Game)
assert_type(tropico.to_json(table.events[0]), dict[str, Any])
assert_type(strategies.legal_actions(table), SearchStrategy[tropico.Answer])
flip = costa_rica.BOTS["random"](board, 0, Random(0))
try:
    board.apply(costa_rica.action_from_json(costa_rica.to_json(flip))).apply(flip)
except IllegalAction as refusal:
    assert_type(refusal.reason, str)

house_rules: costa_rica.Rulings = {"dead_end": "discard"}
again = costa_rica.new_game(2, rulings=costa_rica.new_game(2, rulings=house_rules).rulings)
assert_type(again.rulings["score_cap"], Literal["seven", "none"])
view = costa_rica.view_from_json(costa_rica.to_json(again.view(0)))
assert_type(costa_rica.resample(view, 0, seed=1), costa_rica.Game)
assert costa_rica.score(view.piles[0], score_cap=view.rulings["score_cap"]) == 0
assert tropico.new_game(2, rulings={"as_many": "at_least"}).to_act


def scorers(event: tropico.AnyEvent) -> tuple[int, ...]:
    match event:
        case tropico.CardsWon(scorers=seats) | tropico.Won(winners=seats):
            return seats
        case tropico.Opened() | tropico.Asked() | tropico.Answered() | tropico.Revealed():
            return ()
        case tropico.Agreed() | tropico.Checked() | tropico.Buried():
            return ()
        case tropico.PlayOff() | tropico.OutOfCards():
            return ()
    assert_never(event)


assert any(map(scorers, play_out(table, Random(0)).history))
for event in board.apply(flip).events:
    match event:
        case costa_rica.Flipped(tile=tile):
            assert_type(tile, costa_rica.Tile)
        case _:
            pass

report: Report = fuzz_engine(reference_engine(), games=1, seed=0)
assert_type(report.cases, tuple[CaseResult, ...])
TestEngine = state_machine(reference_engine(), game="tropico").TestCase
