"""This module lists the rare cases of Costa Rica, and the stages at which an engine is checked."""

from rainforest._engine.rulings import rulings_cited
from rainforest._records.plugin import RareCase
from rainforest._scenarios.plugin import CoveragePoints
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside, next_tiles
from rainforest_spec.costa_rica.scoring import SCORE_CAP, herds, runs_past_table
from rainforest_spec.costa_rica.setup import starting_space


def _on_dead_end(_: events.SecondThreat, game: Game) -> bool:
    """Return True if no face-down tile touches the tile that was just flipped."""
    flipped = game.events[0]
    assert isinstance(flipped, events.Flipped)
    return not face_down_beside(flipped._round.path[-1], game._state.face_down)


def _lost_corner(event: events.CutOff, game: Game) -> bool:
    """Return True if the group was cut off before it had left its starting space."""
    return event.group.at == starting_space(event.group.number, game._state.setup.radius)


def _second_cut_off(event: events.CutOff, game: Game) -> bool:
    """Return True if this is the second group that the last action cut off."""
    return [other for other in game.events if isinstance(other, events.CutOff)][1:2] == [event]


def _two_sets(_: events.Scored, game: Game) -> bool:
    """Return True if some pile has at least two animals of every species."""
    return any(min(counts.values()) > 1 for counts in herds(game._state.table.piles))


RARE_CASES = (
    RareCase("a second threat with nothing to keep", events.Taken, lambda e, _: not e.tiles),
    RareCase("a second threat on a dead end", events.SecondThreat, _on_dead_end),
    RareCase("a forced take at a dead end", events.DeadEnd),
    RareCase("a forced choice of colour", events.MustChoose),
    RareCase("a group cut off by another", events.CutOff, lambda e, _: e.bystander),
    RareCase("a stolen corner", events.CutOff, _lost_corner),
    RareCase("several groups cut off at once", events.CutOff, _second_cut_off),
    RareCase("a player skipped as leader", events.LeadPassed, lambda e, _: e.skips),
    RareCase("the same leader twice", events.LeadPassed, lambda e, _: e.previous == e.leader),
    RareCase("the last tile taken", events.OutOfTiles),
    RareCase("more than seven of a species", events.Scored, lambda e, _: e._past_table),
    RareCase("two sets in one pile", events.Scored, _two_sets),
    RareCase("a tie on points", events.Won, lambda e, _: len(e.top_scorers) > 1),
    RareCase("a shared win", events.Won, lambda e, _: len(e.winners) > 1),
)

_UNCOUNTED_CASES = (
    RareCase("a group lost at a dead end", events.Abandoned),
    RareCase("a tie broken", events.Won, lambda e, _: len(e.winners) < len(e.top_scorers)),
    RareCase("a tie with two colours", events.Won, lambda e, _: e.two_colors and e.top_scorers[1:]),
)
"""Rare cases that a report on logs does not count, as they need certain readings or components."""


def rulings_met(game: Game, reached: set[str]) -> set[str]:
    """Return the names of the rulings that may have affected this game.

    A ruling settles a point that the rulebook leaves open. `reached` holds the ids of the clauses
    that applied during the game.
    """
    met = rulings_cited(reached)
    # Scores are reported in mid-game too, before any event cites the cap.
    if any(map(runs_past_table, herds(game._state.table.piles))):
        met.add(SCORE_CAP.name)
    return met


_STAGES = (
    "the start",
    "between rounds",
    "the leader's offer",
    "a later offer",
    "an offer at a dead end",
    "all have passed",
    "a colour to name",
    "the game over",
)


def _stage_of(game: Game) -> str:
    """Return a label for the stage that play has reached, such as "between rounds"."""
    state, current = game._state, game._state.round
    if game.is_over:
        return "the game over"
    if not current:
        return "the start" if len(state.face_down) == len(state.setup.tiles) else "between rounds"
    if current.forced:
        return "a colour to name"
    if not current.waiting:
        return "all have passed"
    if not next_tiles(state, current):
        return "an offer at a dead end"
    return "the leader's offer" if current.waiting[0] == state.table.leader else "a later offer"


def _is_between_rounds(game: Game) -> bool:
    """Return True if no round is under way."""
    return not game._state.round


def _has_herd_of(size: int, game: Game) -> bool:
    """Return True if some pile has exactly this many animals of one species."""
    return any(size in counts.values() for counts in herds(game._state.table.piles))


_EVENT_POINTS = (
    *RARE_CASES,
    *_UNCOUNTED_CASES,
    RareCase("a threat on offer", events.Offered, lambda _, g: g._state.round.tiles[-1].threat),
    RareCase("the longest round", events.Flipped, lambda e, _: len(e._round.path) == 61),
    RareCase("the largest herd", events.Taken, lambda _, game: _has_herd_of(122, game)),
)

COVERAGE = CoveragePoints(
    _STAGES, _stage_of, _is_between_rounds, (*RARE_CASES, *_UNCOUNTED_CASES), _EVENT_POINTS
)
