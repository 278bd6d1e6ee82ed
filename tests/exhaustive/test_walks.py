"""A slice of the exhaustive walks, and proof that a walk can fail."""

from itertools import combinations_with_replacement

import pytest
from attrs import evolve

from tests.exhaustive.__main__ import READINGS, SPACES, TROPICO_READINGS
from tests.exhaustive.score_table import ScoreTable
from tests.exhaustive.small_board import SmallBoard, shape
from tests.exhaustive.walk import DeadState, EndlessGame, walk
from tests.support.clauses import broken


def no_invariants(*_):
    pass


def test_a_whole_small_game_has_at_most_a_round_for_each_tile():
    assert walk(SmallBoard("all threats")).longest == 7


@pytest.mark.parametrize("reading", READINGS["dead_end"])
def test_the_last_rounds_under_each_reading(reading):
    assert walk(SmallBoard("six species", reading, opening=3)).longest == 7 - 3


def test_the_last_rounds_with_two_colours():
    assert walk(SmallBoard("six species", two_colors=True, opening=5)).longest == 7 - 5


def test_merging_positions_of_one_shape_loses_no_shape():
    def note_shape(invariants, game, move, is_new_position):
        seen.add(shape(game._state))

    merged, seen = SmallBoard("six species", opening=3), set()
    exact = walk(evolve(merged, exact=True), note_shape)
    assert exact.states > walk(merged, no_invariants).states == len(seen)


@pytest.mark.parametrize("readings", TROPICO_READINGS, ids="-".join)
def test_two_players_under_every_mix_of_readings(readings):
    assert walk(ScoreTable(2, *readings)).longest == 35


def test_three_players_in_a_play_off_of_two():
    assert walk(ScoreTable(3, "no_winner", "seat_order", "tied_only")).longest == 35


def test_the_walk_finds_every_state_that_arithmetic_allows():
    """Of two players one scores at a time, so they never tie at five, and the winner has five."""
    pairs = [pair for pair in combinations_with_replacement(range(6), 2) if pair != (5, 5)]
    assert walk(ScoreTable(2)).states == sum(35 - sum(pair) + 1 for pair in pairs)


def test_the_full_walk_has_each_reading_at_each_player_count():
    tables = [space for space in SPACES if isinstance(space, ScoreTable)]
    for name in ("empty_pile", "short_pile", "tie_play_on"):
        walked = {(table.players, getattr(table, name)) for table in tables}
        assert walked == {(n, reading) for n in range(2, 9) for reading in READINGS[name]}


def test_a_broken_invariant_is_reported_with_the_way_to_it():
    with (
        broken("costa-rica.threats.discard", lambda tiles: ()),
        pytest.raises(AssertionError) as caught,
    ):
        walk(SmallBoard("all threats"))
    assert caught.traceback[-1].name == "a_second_threat_costs_exactly_the_two_threat_tiles"
    assert "after: player 0 flips [1, 0] with group 0; " in caught.value.__notes__[0]


def test_a_stuck_state_is_found_without_the_invariants():
    with (
        broken("costa-rica.dead-end.no-exit", lambda state, current: False),
        pytest.raises(DeadState),
    ):
        walk(SmallBoard("no threats", opening=3), no_invariants)


@pytest.mark.parametrize(
    ("clause", "body", "space"),
    [
        ("costa-rica.offers.pass", lambda current: current, SmallBoard("no threats", opening=3)),
        ("tropico.agree.pile-grows", lambda draw, pile: (draw, pile), ScoreTable(2)),
    ],
    ids=["costa-rica", "tropico"],
)
def test_an_endless_game_is_found_without_the_invariants(clause, body, space):
    with broken(clause, body), pytest.raises(EndlessGame):
        walk(space, no_invariants)
