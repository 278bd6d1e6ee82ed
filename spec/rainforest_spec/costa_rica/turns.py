"""A round from start to finish

This puts the rules above in order. There are only three things that a player ever does: flip, pass
and take. Everything else follows from them by itself.
"""

from functools import cache

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.dead_ends import abandoned, dead_end_taker, is_stuck
from rainforest_spec.costa_rica.ending import is_over
from rainforest_spec.costa_rica.exploring import flip, may_explore, open_offer, routes
from rainforest_spec.costa_rica.offers import deciding, own_explorers, passed_on
from rainforest_spec.costa_rica.rounds import claim, end_round
from rainforest_spec.costa_rica.state import Action, Outcome, Pass, Reveal, Round, State
from rainforest_spec.costa_rica.threats import has_second_threat
from rainforest_spec.costa_rica.two_colors import awaiting_color, ways_to_take

# There are few distinct actions, so each is built once.
_reveal, _pass, _passed = cache(Reveal), cache(Pass), cache(events.Passed)
_offered = cache(events.Offered)


@clause("costa-rica.turn.choices", Status.DERIVED, "Game Play")
def legal_actions(state: State) -> tuple[Action, ...]:
    """At any moment one player has one decision: which tile to flip, or whether to take.

    The rulebook offers no other move, and never lets two players act at once.
    """
    if is_over(state):
        return ()
    if current := open_offer(state):
        player = deciding(current)
        colors = own_explorers(player, current.group.explorers, state.setup.players)
        takes = ways_to_take(player, colors)
        return takes if current.forced else (*takes, _pass(player))
    flips = [
        _reveal(player, group.number, at)
        for player in range(state.setup.players)
        if may_explore(state, player)
        for group, cells in routes(state, player)
        for at in cells
    ]
    return tuple(flips)


@clause("costa-rica.turn.after-flip", Status.STATED, "Threats")
def after_flip(state: State, action: Reveal) -> Outcome:
    """A flip puts the tiles on offer, unless it is a second threat and the leader must take."""
    (group,) = [group for group in state.table.groups if group.number == action.group]
    face_down, current = flip(state, group, action.at, action.player)
    flipped = events.Flipped(action.player, group.number, action.at, current.tiles[-1], current)
    state = State(state.setup, face_down, state.table, current)
    if has_second_threat(current.tiles):
        state, rest = forced_take(state, current, action.player)
        return state, (flipped, events.SecondThreat(action.player), *rest)
    return state, (flipped, _offered(current.waiting))


@clause("costa-rica.turn.after-pass", Status.DERIVED, "Passing and Revealing More Tiles")
def after_pass(state: State, current: Round, player: int) -> Outcome:
    """After a pass the round goes on, unless it was the last pass at a dead end.

    Nobody would have a move then, so the round has to end.
    """
    current = passed_on(current)
    if not is_stuck(state, current):
        return State(state.setup, state.face_down, state.table, current), (_passed(player),)
    taker = dead_end_taker(state, passed_last=player)
    if taker is None:
        state, rest = end_round(state, abandoned(state.table, current))
        lost = events.Abandoned(current.group.number, current.tiles)
        return state, (_passed(player), lost, *rest)
    state, rest = forced_take(state, current, taker)
    return state, (_passed(player), events.DeadEnd(taker), *rest)


@clause("costa-rica.turn.forced-take", Status.DERIVED, "Threats")
def forced_take(state: State, current: Round, player: int) -> Outcome:
    """A forced take happens by itself, as part of the flip or the pass that caused it.

    The player has nothing to decide, except the colour in the two-colour variant.
    """
    color, *others = own_explorers(player, current.group.explorers, state.setup.players)
    if not others:
        return claim(state, current, player, color)
    waiting = State(state.setup, state.face_down, state.table, awaiting_color(current, player))
    return waiting, (events.MustChoose(player),)


def play(state: State, action: Action) -> Outcome:
    """Carry out a legal action, and return the new state with the events that it caused."""
    if isinstance(action, Reveal):
        return after_flip(state, action)
    assert state.round
    if isinstance(action, Pass):
        return after_pass(state, state.round, action.player)
    return claim(state, state.round, action.player, action.color)
