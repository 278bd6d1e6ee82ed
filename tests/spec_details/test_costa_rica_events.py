"""What the events of Costa Rica say, and which clauses they cite."""

import re

import pytest

from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.ending import reason_to_stop
from rainforest_spec.costa_rica.state import Pass, Reveal, Take
from tests.spec_details.games import after, event_texts

DEAD_END = "0 flips 4,0 frog > 3,0 frog > 3,-1 frog > 4,-2 frog > 4,-1 frog; all pass"
STOLEN_CORNER = "0 flips 4,0 > 4,-1 > 4,-2 > 4,-3 > 4,-4; 0 takes"
VARIANT = {"two_colors": True}
FOUR_TIED = "finish 6 frog / 6 frog / 6 monkey / 6 monkey"


def costa_rica(lines, **options):
    return after("costa-rica", lines, **options)


@pytest.mark.parametrize(
    ("lines", "options", "sentences"),
    [
        ("", {"players": 3, "first": 2}, ["3 players set out, and player 2 leads."]),
        ("", VARIANT, ["2 players set out with two colours each, and player 0 leads."]),
        (
            "0 flips 4,0 frog > 3,0 monkey > 2,0 toucan+jaguar!",
            {},
            [
                "Player 0 flips [2, 0] with group 0: toucan+jaguar (threat).",
                "The offer goes to player 0, then player 1.",
            ],
        ),
        ("0 flips 4,0; 0 passes", {}, ["Player 0 passes."]),
        (
            "0 flips 4,0 frog > 3,0 monkey > 2,0 beetle; 0 takes",
            {},
            [
                "Player 0 takes frog, monkey and beetle.",
                "That explorer leaves, and group 0 moves to [2, 0].",
                "Player 1 leads.",
            ],
        ),
        (
            "0 flips 4,0; 0 takes; 1 flips 3,0 frog! > 2,0 monkey!",
            {},
            [
                "Player 1 flips [2, 0] with group 0: monkey (threat).",
                "That is the round's second threat, so player 1 has to take.",
                "Player 1 takes nothing. Discarded: frog (threat) and monkey (threat).",
                "That was the last explorer of group 0.",
                "Player 0 leads.",
            ],
        ),
        (
            DEAD_END,
            {},
            [
                "Player 1 passes.",
                "Everybody has passed at a dead end, so player 0 has to take.",
                "Player 0 takes frog, frog, frog, frog and frog.",
                "That explorer leaves, and group 0 moves to [4, -1].",
                "Group 0 is cut off on [4, -1] and leaves the board.",
                "Player 1 leads.",
            ],
        ),
        (
            DEAD_END,
            {"dead_end": "discard"},
            [
                "Player 1 passes.",
                "Everybody has passed at a dead end, so group 0 leaves the board. "
                "Discarded: frog, frog, frog, frog and frog.",
                "Player 1 leads.",
            ],
        ),
    ],
)
def test_the_whole_story_of_an_action(lines, options, sentences):
    assert event_texts(costa_rica(lines, **options)) == sentences


@pytest.mark.parametrize(
    ("lines", "options", "sentence"),
    [
        ("0 flips 4,0 frog; 0 takes with 2", VARIANT, "Player 0 takes frog with colour 2."),
        (
            "0 flips 4,0 frog! > 3,0 frog!",
            VARIANT,
            "Player 0 has both colours in the group, and has to name one.",
        ),
        ("0 takes from 0 1 2 3 4 5", {}, "Player 1 leads, as the next with an explorer."),
        ("finish 6 frog / 7 frog", {}, "No explorer is left, so the game is over."),
        ("finish 6 frog / 7 frog", {}, "Final scores: player 0 has 21 and player 1 has 28."),
        ("finish 6 frog / 7 frog", {}, "The winner is player 1."),
        (
            "finish 4 frog / 3 frog, 2 monkey, toucan",
            {},
            "The winner on the tie-break is player 0.",
        ),
        ("finish 6 frog / 6 frog", {}, "The win is shared by player 0 and player 1."),
    ],
)
def test_one_sentence_of_an_action(lines, options, sentence):
    assert sentence in event_texts(costa_rica(lines, **options))


@pytest.mark.parametrize(
    ("clause", "where", "where_not", "options"),
    [
        ("explore.first-tile", "0 flips 4,0", "0 flips 4,0 > 3,0", {}),
        ("explore.next-tile", "0 flips 4,0 > 3,0 > 2,0", "0 flips 4,0", {}),
        ("threats.single", "0 flips 4,0 frog!; 0 takes", "0 flips 4,0 frog! > 3,0 frog!", {}),
        ("threats.discard", "0 flips 4,0 frog! > 3,0 frog!", "0 flips 4,0 frog!; 0 takes", {}),
        ("round.group-moves", "0 takes from 0", "0 takes from 0; 1 takes from 0", {}),
        ("cut-off.any-group", STOLEN_CORNER, DEAD_END, {}),
        ("lead.skip", "0 takes from 0 1 2 3 4 5", "0 takes from 0 1 2", {"players": 3}),
        (
            "score.sets",
            "finish toucan+jaguar, frog+basilisk, monkey+beetle / frog",
            "finish 6 frog / 6 frog",
            {},
        ),
        ("score.cap", "finish 8 frog / 6 frog", "finish 7 frog / 6 frog", {}),
        ("score.cap", "finish 9 frog / 6 frog", "finish 6 frog / 6 frog", {}),
        ("winner.shared", "finish frog / frog", "finish 4 frog / 3 frog, 2 monkey, toucan", {}),
        ("winner.tie-break", "finish frog / frog", "finish 6 frog / frog", {}),
        ("two-colors.tie-break", FOUR_TIED, f"{FOUR_TIED}, frog", VARIANT),
    ],
)
def test_a_clause_is_cited_only_where_it_matters(clause, where, where_not, options):
    for lines, expected in ((where, True), (where_not, False)):
        cited = {c for event in costa_rica(lines, **options).events for c in event.clauses}
        assert (f"costa-rica.{clause}" in cited) == expected


@pytest.mark.parametrize(
    ("clause", "ordinary", "variant"),
    [
        ("explorers", "", ""),
        ("choice", "0 takes from 0", "0 takes from 0"),
        ("score", "finish 6 frog / 6 frog", FOUR_TIED),
        ("tie-break", "finish 6 frog / 6 frog", FOUR_TIED),
    ],
)
def test_the_variant_is_cited_only_when_it_is_played(clause, ordinary, variant):
    for game, expected in ((costa_rica(ordinary), False), (costa_rica(variant, **VARIANT), True)):
        cited = {c for event in game.events for c in event.clauses}
        assert (f"costa-rica.two-colors.{clause}" in cited) == expected


def test_the_main_clause_of_each_event_of_a_second_threat():
    game = costa_rica("0 flips 4,0 frog! > 3,0 frog!")
    assert [event.clause.removeprefix("costa-rica.") for event in game.events] == [
        "explore.next-tile",
        "threats.second",
        "threats.discard",
        "round.group-moves",
        "lead.next",
    ]


@pytest.mark.parametrize("players", range(2, 6))
def test_the_lead_skips_unless_it_goes_to_the_next_seat(players):
    next_seat = dict(zip(range(players), [*range(1, players), 0], strict=True))
    for old in range(players):
        for new in range(players):
            assert events.LeadPassed(old, new, players).skips == (new != next_seat[old])


def test_a_bare_board_is_given_as_the_reason_even_if_no_explorer_is_left():
    reason = reason_to_stop((), frozenset())
    assert (reason.clause, str(reason)) == (
        "costa-rica.end.no-tiles",
        "No tile is left, so the game is over.",
    )


def test_three_can_share_a_win_and_one_of_three_can_take_the_tie_break():
    shared, broken = events.Won((0, 1, 2), (0, 1, 2), False), events.Won((2,), (0, 1, 2), False)
    assert str(shared) == "The win is shared by player 0, player 1 and player 2."
    assert str(broken) == "The winner on the tie-break is player 2."
    assert (shared.clause, broken.clause) == (
        "costa-rica.winner.shared",
        "costa-rica.winner.tie-break",
    )


def test_actions_in_words():
    assert str(Reveal(1, 2, (0, -4))) == "player 1 flips [0, -4] with group 2"
    assert str(Pass(1)) == "player 1 passes"
    assert str(Take(1, 3)) == "player 1 takes with colour 3"


def test_the_repr_of_an_event_has_only_its_public_fields():
    for event in after("costa-rica", "finish 6 frog / 6 frog").history:
        assert not re.search(r"\b_\w+=", repr(event))
