"""What holds at every step of every game of Costa Rica."""

from collections import Counter

from rainforest.costa_rica import Pass, Take
from tests.machines import costa_rica_naive as naive
from tests.machines.guards import guards
from tests.machines.moves import refusing_clause


@guards(
    "costa-rica.board.hexagon",
    "costa-rica.setup.colors",
    "costa-rica.setup.corners",
    "costa-rica.setup.groups",
    "costa-rica.setup.start",
    "costa-rica.two-colors.explorers",
)
def six_full_groups_face_a_whole_board(start, state):
    """A game starts with every tile face down, and a group of all colours touching each corner."""
    setup = state.setup
    colors = list(range(4 if setup.two_colors else setup.players))
    assert state.face_down == naive.within(setup.radius)
    assert (state.table.leader, state.table.piles) == (setup.first, ((),) * len(colors))
    for group, (q, r) in zip(state.table.groups, naive.CORNERS, strict=True):
        assert sorted(group.explorers) == colors
        assert naive.around(group.at) & state.face_down == {(q * setup.radius, r * setup.radius)}


@guards("costa-rica.claim.all-tiles", "costa-rica.threats.discard", "costa-rica.dead-end.discard")
def tiles_are_conserved(game, state):
    """Each tile is in exactly one place: face down, face up, in a pile, or discarded."""
    dealt = state.setup.tiles
    face_up = state.round.tiles if state.round else ()
    flipped = [tile for cell, tile in dealt.items() if cell not in state.face_down]
    found = sum(state.table.piles, face_up + state.table.discarded)
    assert Counter(found).items() == Counter(flipped).items()


@guards("costa-rica.explore.flip", "costa-rica.offers.pass", "costa-rica.end.between-rounds")
def only_a_flip_turns_a_tile(move):
    """A flip turns up the chosen tile alone, and nothing else moves until the round ends."""
    assert move.after.face_down == move.before.face_down - set(move.path)
    if not move.settles:
        current = move.after.round
        assert (current.group, current.path) == (move.group, move.path)
        assert list(current.tiles) == move.tiles
        assert move.after.table == move.before.table


@guards(
    "costa-rica.offers.order",
    "costa-rica.offers.members",
    "costa-rica.offers.afresh",
    "costa-rica.offers.pass",
    "costa-rica.dead-end.offers",
    "costa-rica.two-colors.turns",
    "costa-rica.turn.after-flip",
    "costa-rica.turn.after-pass",
)
def the_offer_goes_round_the_group(move):
    """Each flip but a second threat is offered once to each player in the group, leader first."""
    if isinstance(move.action, Take) or naive.forced_taker(move) is not None:
        return
    inside = naive.seats_in(move.group, move.setup)
    line = [s for s in naive.seats_from(move.before.table.leader, move.setup) if s in inside]
    if isinstance(move.action, Pass):
        line = line[line.index(move.action.player) + 1 :]
    assert not move.settles
    assert (list(move.after.round.waiting), move.after.round.forced) == (line, False)


@guards(
    "costa-rica.threats.second",
    "costa-rica.dead-end.no-exit",
    "costa-rica.dead-end.taker",
    "costa-rica.claim.ends-round",
    "costa-rica.turn.forced-take",
    "costa-rica.two-colors.forced-choice",
)
def no_offer_follows_the_end_of_a_round(move):
    """Nothing is offered after a take, a second threat, or the last pass at a dead end.

    The round is over at once, unless the player who has to take has two colours to choose from.
    """
    seat = naive.forced_taker(move)
    if seat is None:
        assert move.settles == isinstance(move.action, Take)
    elif seat != "nobody" and len(naive.colors_of(seat, move.setup) & {*move.group.explorers}) == 2:
        assert set(move.next_game.legal_actions()) == {Take(seat, seat), Take(seat, seat + 2)}
    else:
        assert move.settles


@guards("costa-rica.threats.discard", "costa-rica.threats.leader-keeps")
def a_second_threat_costs_exactly_the_two_threat_tiles(outcome):
    """After a second threat exactly the two threat tiles go, and the leader keeps the rest."""
    if len(outcome.threats) < 2:
        return
    before, after, color = outcome.before.table, outcome.after.table, naive.taking_color(outcome)
    piles = list(before.piles)
    assert len(outcome.threats) == 2
    assert color in naive.colors_of(before.leader, outcome.setup)
    piles[color] += tuple(tile for tile in outcome.tiles if tile not in outcome.threats)
    assert after.discarded == (*before.discarded, *outcome.threats)
    assert list(after.piles) == piles


@guards(
    "costa-rica.claim.all-tiles",
    "costa-rica.threats.single",
    "costa-rica.dead-end.taker",
    "costa-rica.dead-end.discard",
    "costa-rica.two-colors.choice",
)
def a_haul_is_never_split(outcome):
    """Without a second threat, all the round's tiles go to one place, a single threat included."""
    if len(outcome.threats) > 1:
        return
    before, after, color = outcome.before.table, outcome.after.table, naive.taking_color(outcome)
    places = [*before.piles, before.discarded]
    places[-1 if color is None else color] += tuple(outcome.tiles)
    assert [*after.piles, after.discarded] == places


@guards(
    "costa-rica.round.explorer-leaves",
    "costa-rica.round.group-moves",
    "costa-rica.round.group-lasts",
    "costa-rica.round.order",
    "costa-rica.cut-off.no-tile",
    "costa-rica.dead-end.discard",
)
def one_explorer_leaves_a_round_besides_those_cut_off(outcome):
    """A round costs the taker's explorer, and the only others to leave are those cut off.

    The rest of that group then stand where the last tile was, and no other group has moved.
    """
    taker, expected = naive.taking_color(outcome), []
    for group in outcome.before.table.groups:
        moved = group.number == outcome.group.number
        at = outcome.path[-1] if moved else group.at
        if naive.around(at) & outcome.after.face_down:
            expected += [(group.number, at, c) for c in group.explorers if not moved or c != taker]
    found = [(g.number, g.at, color) for g in outcome.after.table.groups for color in g.explorers]
    assert sorted(found) == sorted(expected)


@guards("costa-rica.cut-off.no-tile", "costa-rica.cut-off.any-group", "costa-rica.round.order")
def no_group_outlives_its_last_neighbour(game, state):
    """Between rounds, every group has an explorer, a space of its own, and a tile beside it."""
    if state.round is None:
        assert len({group.at for group in state.table.groups}) == len(state.table.groups)
        for group in state.table.groups:
            assert group.explorers
            assert naive.around(group.at) & state.face_down


@guards("costa-rica.lead.next", "costa-rica.lead.skip")
def the_lead_goes_clockwise_to_a_player_who_can_move(outcome):
    """The new leader is the first player after the old one to have an explorer on the board."""
    setup, table = outcome.setup, outcome.after.table
    present = {seat for group in table.groups for seat in naive.seats_in(group, setup)}
    old, *others = naive.seats_from(outcome.before.table.leader, setup)
    assert table.leader == next((seat for seat in [*others, old] if seat in present), None)


@guards(
    "costa-rica.end.no-explorers",
    "costa-rica.end.no-tiles",
    "costa-rica.end.between-rounds",
    "costa-rica.end.count-up",
)
def the_game_ends_exactly_when_nobody_can_explore(move):
    """The game is over just when a round ends and no explorer who stays has a tile to go to."""
    face_down, can_go_on = move.after.face_down, True
    if move.settles:
        spaces = [g.at for g in move.before.table.groups if g.number != move.group.number]
        if len(move.group.explorers) > 1:
            spaces.append(move.path[-1])
        can_go_on = any(naive.around(space) & face_down for space in spaces)
    assert move.next_game.is_over != can_go_on


@guards("costa-rica.end.final", "costa-rica.lead.skip", "costa-rica.dead-end.no-exit")
def somebody_can_move_until_the_end(game, state):
    """One player can always move until the game is over, and nobody can afterwards."""
    assert len({action.player for action in game.legal_actions()}) == (0 if game.is_over else 1)


@guards(
    "costa-rica.turn.choices",
    "costa-rica.board.adjacent",
    "costa-rica.explore.leader",
    "costa-rica.explore.own-group",
    "costa-rica.explore.face-down",
    "costa-rica.explore.first-tile",
    "costa-rica.explore.next-tile",
    "costa-rica.explore.same-group",
    "costa-rica.explore.must-flip",
    "costa-rica.offers.one-at-a-time",
    "costa-rica.claim.own-explorer",
)
def exactly_the_listed_actions_are_accepted(game, state):
    """The actions listed as legal are all that the rules allow, and no other is accepted."""
    listed, allowed = game.legal_actions(), naive.allowed(state)
    assert (set(listed), len(listed)) == (allowed, len(allowed))
    for action in naive.near_misses(state):
        assert action in allowed or refusing_clause(game, action)


@guards(
    "costa-rica.score.animals",
    "costa-rica.score.species",
    "costa-rica.score.cap",
    "costa-rica.score.sets",
    "costa-rica.score.total",
    "costa-rica.two-colors.score",
)
def scores_add_up_animal_by_animal(game, state):
    """A score is what you get by adding up each pile one animal and one set at a time."""
    if state.round is None:
        assert list(game.scores) == [naive.score(s, state) for s in range(game.players)]


@guards(
    "costa-rica.winner.points",
    "costa-rica.winner.tie-break",
    "costa-rica.winner.largest-herd",
    "costa-rica.winner.shared",
    "costa-rica.two-colors.tie-break",
)
def the_winners_are_those_whom_nobody_beats(game, state):
    """You win if nobody ends with more points, or with as many and more of a single species."""
    ranks = [naive.rank(seat, state) for seat in range(game.players) if game.is_over]
    unbeaten = [seat for seat, own in enumerate(ranks) if not any(other > own for other in ranks)]
    assert list(game.winners) == unbeaten
