"""Listing and refusing rest on the same clauses: break one, and both change together."""

import pytest

from rainforest._engine.game import refusal_of
from tests.support import positions
from tests.support.clauses import broken

# ruff: noqa: F821 (a replacement sees the globals of its clause's module)
BREAKS = [
    ("costa-rica.board.adjacent", lambda cell: ((cell[0] - 1, cell[1]), (cell[0] - 2, cell[1]))),
    ("costa-rica.claim.own-explorer", lambda player, explorers, players: explorers),
    ("costa-rica.end.final", lambda state: True),
    ("costa-rica.explore.face-down", lambda cell, face_down: []),
    (
        "costa-rica.explore.face-down",
        lambda cell, face_down: [c for c in neighbours(cell) if max(map(abs, (*c, sum(c)))) < 5],
    ),
    ("costa-rica.explore.first-tile", lambda state, group: []),
    ("costa-rica.explore.first-tile", lambda state, group: sorted(state.face_down)),
    ("costa-rica.explore.leader", lambda state, player: True),
    ("costa-rica.explore.leader", lambda state, player: False),
    ("costa-rica.explore.must-flip", lambda state: None),
    ("costa-rica.explore.next-tile", lambda state, current: []),
    ("costa-rica.explore.next-tile", lambda state, current: sorted(state.face_down)),
    ("costa-rica.explore.own-group", lambda state, leader: list(state.table.groups)),
    ("costa-rica.explore.own-group", lambda state, leader: []),
    ("costa-rica.explore.same-group", lambda state, leader: []),
    (
        "costa-rica.explore.same-group",
        lambda state, leader: [(g, first_tiles(state, g)) for g in groups_to_lead(state, leader)],
    ),
    ("costa-rica.offers.members", lambda leader, explorers, players: (leader,)),
    ("costa-rica.offers.afresh", lambda state, group, leader: (leader,)),
    ("costa-rica.offers.one-at-a-time", lambda current: current.waiting[-1]),
    ("costa-rica.offers.order", lambda leader, players: tuple(range(players))),
    ("costa-rica.turn.choices", lambda state: ()),
    ("costa-rica.two-colors.choice", lambda player, own_colors: (Take(player, own_colors[0]),)),
    (
        "costa-rica.two-colors.forced-choice",
        lambda current, player: Round(current.group, current.path, current.tiles, (player,)),
    ),
    ("costa-rica.two-colors.turns", lambda color, players: min(color, players - 1)),
    ("tropico.answer.everyone", lambda setup, scores: (0, 1)),
    ("tropico.answer.once", lambda waiting, player: waiting[1:]),
    ("tropico.end.final", lambda state: True),
    ("tropico.end.tie-players", lambda scores, reading: tuple(range(len(scores)))),
    ("tropico.question.answers", lambda question, words: ("yes", "maybe")),
    ("tropico.turn.choices", lambda waiting, offered: ()),
    ("tropico.turn.choices", lambda waiting, offered: tuple(Answer(p, "maybe") for p in waiting)),
]
GAMES = {
    "costa-rica": (positions.costa_rica_positions, positions.costa_rica_actions),
    "tropico": (positions.tropico_positions, positions.tropico_actions),
}


@pytest.fixture(scope="module")
def sound():
    """By game, positions that were reached under the true rules."""
    return {name: reach() for name, (reach, _) in GAMES.items()}


def unlisted_and_next(games):
    """Each position, with nothing listed yet, and the two that follow from the last choices.

    Some clauses decide who may act as a position is made, so a break shows only later.
    """
    for game in games:
        game = type(game)(game._state, game.events)
        yield game
        for _ in range(2):
            if listed := game.legal_actions():
                game = game.apply(listed[-1])
                yield game


@pytest.mark.parametrize(("clause", "body"), BREAKS, ids=[clause for clause, _ in BREAKS])
def test_apply_accepts_just_what_is_listed_when_a_clause_is_broken(clause, body, sound):
    name = clause.partition(".")[0]
    _, actions_in = GAMES[name]
    before = [game.legal_actions() for game in unlisted_and_next(sound[name])]
    with broken(clause, body):
        games = list(unlisted_and_next(sound[name]))
        assert [game.legal_actions() for game in games] != before, "the break changes nothing"
        for game in games[::2]:
            listed = set(game.legal_actions())
            tried = {*listed, *actions_in(game)[::7]}
            assert {action for action in tried if not refusal_of(game, action)} == listed
