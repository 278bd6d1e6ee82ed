"""Positions on either side of each limit, and the clause and reason for those beyond it."""

import pytest

from rainforest import IllegalSetup, costa_rica, tropico
from rainforest.costa_rica import Tile
from tests.support.records import CELLS
from tests.support.tables import forest, group, parrots, tile

MIDDLE = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2)]
ONE, TWO, THREE, FOUR = (MIDDLE[:count] for count in (1, 2, 3, 4))
CORNER = [(4, 0)]
INWARD = [(4, 0), (3, 0), (2, 0), (1, 0)]
AROUND_CORNER = [(3, 0), (3, 1), (4, -1)]
DISCARD = {"rulings": {"dead_end": "discard"}}
TWO_COLORS = {"players": 2, "two_colors": True}
PAIR = Tile("forest", ("monkey", "monkey"))
MONKEY, THREAT = tile("monkey"), tile("monkey", threat=True)


def held(**counts):
    """Colour 0 has these animals, and the other two have none."""
    return [counts, {}, {}]


def dead_end(reading="leader_takes", **fields):
    """The corner is face up, and every tile beside it has gone."""
    setup = fields.pop("setup", {"players": 3}) | {"rulings": {"dead_end": reading}}
    animals = [{"monkey": 3}, {}, {}, {}][: 4 if "two_colors" in setup else 3]
    return forest(AROUND_CORNER, CORNER, animals=animals, setup=setup, **fields)


def forced_by_threats(**fields):
    return forest(path=INWARD[:2], threats=INWARD, setup=TWO_COLORS, forced=True, **fields)


POSSIBLE = {
    "the start": forest(),
    "the end": forest(groups=[], leader=None),
    "a group where a tile was": forest(
        ONE, animals=held(monkey=1), groups=[group(0, (0, 0)), group(1), group(2)]
    ),
    "a leader with one explorer": forest(
        leader=2, groups=[group(0, None, [0]), group(1, None, [2])]
    ),
    "a group beside nothing but the path": forest(path=CORNER),
    "a path of four with a threat": forest(path=INWARD, threats=INWARD[1:2]),
    "an offer half way round": forest(path=CORNER, leader=1, waiting=[2, 0]),
    "an offer with the last": forest(path=CORNER, waiting=[2]),
    "an offer with the last of four": forest(path=CORNER, setup={"players": 4}, waiting=[3]),
    "all have passed": forest(path=CORNER, waiting=[]),
    "an offer at a dead end": dead_end(waiting=[2]),
    "a choice of colour after two threats": forced_by_threats(leader=1, waiting=[1]),
    "the leader's choice at a dead end": dead_end(setup=TWO_COLORS, forced=True, waiting=[0]),
    "the last one's choice at a dead end": dead_end(
        "last_offered_takes", setup=TWO_COLORS, forced=True, waiting=[1]
    ),
    "two threats discarded": forest(TWO, threats=TWO, discarded=2),
    "two of four threats discarded": forest(
        FOUR, threats=FOUR, discarded=2, animals=held(monkey=2)
    ),
    "two pairs discarded": forest(
        TWO, fronts=dict.fromkeys(TWO, Tile("forest", PAIR.animals, True)), discarded=2
    ),
    "unknown tiles discarded": forest(TWO, unknown=TWO, discarded=2),
    "a known and an unknown tile discarded": forest(TWO, threats=ONE, unknown=TWO[1:], discarded=2),
    "a safe tile lost at a dead end": forest(ONE, setup=DISCARD, discards=[MONKEY]),
    "piles as tiles": forest(TWO, piles=[[MONKEY], [], [MONKEY]]),
    "a pair, counted": forest(ONE, fronts={(0, 0): PAIR}, animals=held(monkey=2)),
    "as many animals as three tiles can show": forest(THREE, unknown=THREE, animals=held(frog=6)),
    "as few": forest(THREE, unknown=THREE, animals=held(frog=3)),
    "two species on one tile": forest(ONE, unknown=ONE, animals=held(monkey=1, beetle=1)),
}

IMPOSSIBLE = [
    (forest(face_down=[*map(list, CELLS), [5, 1]]), "board.hexagon", "[5, 1] is not on the board."),
    (forest(path=[(5, -1)]), "board.hexagon", "[5, -1] is not on the board."),
    (
        forest(path=CORNER, face_down=list(map(list, CELLS))),
        "explore.flip",
        "The tile on [4, 0] is both face down and revealed.",
    ),
    (
        forest(ONE, groups=[group(0), group(1, (0, 0)), group(4, (0, 0))]),
        "round.group-moves",
        "Groups 1 and 4 are both on [0, 0].",
    ),
    (forest(groups=[group(6, (5, 0))]), "setup.groups", "There is no group 6."),
    (forest(groups=[group(2, None, [])]), "round.group-lasts", "Group 2 has no explorer left."),
    (
        forest(groups=[group(2, None, [0, 1, 1])]),
        "setup.colors",
        "Group 2 has an explorer too many of colour 1.",
    ),
    (
        forest(groups=[group(1, (0, 0))]),
        "round.group-moves",
        "Group 1 is on [0, 0], which is neither its start nor a space whose tile has gone.",
    ),
    (forest(CORNER), "cut-off.no-tile", "Group 0 is cut off on [5, 0], yet still there."),
    (forest(leader=None), "end.no-explorers", "Nobody leads, but explorers are left."),
    (forest(groups=[]), "end.no-explorers", "No explorer is left, so player 0 cannot lead."),
    (
        forest(groups=[group(0, None, [1, 2])]),
        "lead.skip",
        "Player 0 leads, but has no explorer on the board.",
    ),
    (forest(path=[(3, 0), (4, 0)]), "explore.first-tile", "[3, 0] does not touch group 0."),
    (forest(path=[(4, 0), (2, 0)]), "explore.next-tile", "[2, 0] does not touch [4, 0]."),
    (forest(path=[(4, 0), (3, 0), (4, 0)]), "explore.face-down", "The path crosses itself."),
    (
        forest(path=INWARD[:3], threats=INWARD[:2]),
        "threats.second",
        "The path goes on after its second threat.",
    ),
    (
        forest(path=CORNER, groups=[group(0, None, [1, 2]), group(1)]),
        "explore.own-group",
        "Player 0 leads group 0 with no explorer in it.",
    ),
    (
        forest(path=INWARD[:2], threats=INWARD),
        "threats.second",
        "A second threat shows, yet the round goes on.",
    ),
    (
        dead_end(waiting=[]),
        "turn.after-pass",
        "Everybody has passed at a dead end, yet the round goes on.",
    ),
    *(
        (
            forest(path=CORNER, waiting=waiting),
            "offers.order",
            f"The offer goes to player 0, player 1 and player 2 in turn, so it cannot be left "
            f"with {named}.",
        )
        for waiting, named in [([1], "player 1"), ([2, 1], "player 2 and player 1")]
    ),
    *(
        (record, "turn.forced-take", "Nothing forces anybody to take.")
        for record in [
            forest(path=CORNER, setup=TWO_COLORS, forced=True, waiting=[0]),
            dead_end("discard", setup=TWO_COLORS, forced=True, waiting=[0]),
        ]
    ),
    *(
        (record, "turn.forced-take", f"Player {taker} has to take, and nobody else is waited for.")
        for record, taker in [
            (forced_by_threats(waiting=[1]), 0),
            (forced_by_threats(leader=1, waiting=[0]), 1),
            (dead_end("last_offered_takes", forced=True, waiting=[1]), 2),
        ]
    ),
    (
        dead_end(forced=True, waiting=[0]),
        "two-colors.forced-choice",
        "Player 0 has no second colour in the group to choose.",
    ),
    (
        forest(TWO, discards=[MONKEY, MONKEY]),
        "threats.discard",
        "monkey is discarded, but is no threat.",
    ),
    *(
        (
            forest(MIDDLE[:count], threats=MIDDLE, discarded=count),
            "threats.discard",
            f"Threats are discarded two at a time, which cannot make {count}.",
        )
        for count in (1, 3)
    ),
    (
        forest(TWO, threats=ONE, discarded=2),
        "threats.discard",
        "At most 1 of the tiles that have gone were discarded, not 2.",
    ),
    *(
        (forest(piles=[[]] * n), "setup.colors", f"There are 3 colours in play, but piles for {n}.")
        for n in (2, 4)
    ),
    *(
        (
            record,
            "claim.all-tiles",
            f"Tiles gone from the board: {gone}. Discarded: {lost}. "
            f"That leaves {gone - lost} for the piles, but they hold {limit}.",
        )
        for record, gone, lost, limit in [
            (forest(ONE), 1, 0, "at most 0"),
            (forest(THREE, animals=held(monkey=2)), 3, 0, "at most 2"),
            (forest(ONE, piles=[[MONKEY, MONKEY], [], []]), 1, 0, "at least 2"),
            (forest(ONE, unknown=ONE, animals=held(frog=3)), 1, 0, "at least 2"),
            (forest(ONE, unknown=ONE, animals=held(frog=1, toucan=1)), 1, 0, "at least 2"),
            (forest(ONE, unknown=ONE, animals=[{"frog": 1}] * 3), 1, 0, "at least 3"),
            (
                forest(MIDDLE[:5], unknown=MIDDLE, discarded=2, animals=held(frog=7)),
                5,
                2,
                "at least 4",
            ),
            (forest(FOUR, unknown=FOUR, discarded=2, animals=held(frog=1)), 4, 2, "at most 1"),
        ]
    ),
    *(
        (
            record,
            "claim.all-tiles",
            f"The piles and discards have more of the tile {name} than have left the board.",
        )
        for record, name in [
            (forest(ONE, piles=[[tile("beetle")], [], []]), "beetle"),
            (
                forest(TWO, threats=TWO, discards=[THREAT, tile("beetle", threat=True)]),
                "beetle (threat)",
            ),
        ]
    ),
    *(
        (
            record,
            "score.animals",
            f"The piles hold more animals than the tiles that have gone can show: {name}.",
        )
        for record, name in [
            (forest(ONE, animals=held(monkey=2)), "monkey"),
            (forest(TWO, unknown=ONE, animals=held(beetle=3)), "beetle"),
            (forest(FOUR, unknown=THREE, animals=held(monkey=1, beetle=7)), "beetle"),
        ]
    ),
    *(
        (
            record,
            "score.animals",
            f"The discarded tiles cannot show just the animals that no pile holds: {names}.",
        )
        for record, names in [
            # Nothing was discarded, so the second monkey has to be in a pile.
            (
                forest(
                    ONE, fronts={(0, 0): Tile("forest", PAIR.animals, True)}, animals=held(monkey=1)
                ),
                "monkey",
            ),
            # The beetle's tile is no threat, so it was not discarded.
            (
                forest(
                    THREE,
                    fronts={(0, 2): Tile("forest", ("beetle",))},
                    threats=TWO,
                    discarded=2,
                    animals=held(monkey=1),
                ),
                "monkey and beetle",
            ),
            # Each discarded tile shows an animal.
            (forest(THREE, threats=THREE, discarded=2, animals=held(monkey=2)), "monkey"),
            (
                forest(FOUR, threats=FOUR, unknown=ONE, discarded=2, animals=held(monkey=3)),
                "nothing",
            ),
            (
                forest(MIDDLE, threats=MIDDLE, unknown=ONE, discarded=4, animals=held(monkey=3)),
                "monkey and monkey",
            ),
            # Two show at most four.
            (
                forest(
                    THREE,
                    fronts=dict.fromkeys(THREE, Tile("forest", PAIR.animals, True)),
                    discarded=2,
                    animals=held(monkey=1),
                ),
                "monkey, monkey, monkey, monkey and monkey",
            ),
        ]
    ),
]


@pytest.mark.parametrize("name", POSSIBLE)
def test_a_possible_table_of_costa_rica(name):
    position = POSSIBLE[name]["position"]
    written = costa_rica.from_record(POSSIBLE[name]).to_position()["position"]
    assert {field: written[field] for field in position if field != "animals"} == {
        field: position[field] for field in position if field != "animals"
    }


@pytest.mark.parametrize(
    ("record", "clause", "reason"), IMPOSSIBLE, ids=[r for *_, r in IMPOSSIBLE]
)
def test_an_impossible_table_of_costa_rica(record, clause, reason):
    with pytest.raises(IllegalSetup) as caught:
        costa_rica.from_record(record)
    assert caught.value.clause == f"costa-rica.{clause}"
    assert caught.value.reason == reason


def after(won, **fields):
    """So many cards have left the top of the draw pile."""
    return parrots(draw=list(range(5 + won, 40)), **fields)


def run_out(scores, reading="credit_all"):
    """Three cards were won, and all the others are in the Animals pile."""
    return parrots(
        {"short_pile": reading}, len(scores), pile=list(range(37)), draw=[], scores=scores
    )


@pytest.mark.parametrize(
    "record",
    [
        parrots(),
        parrots(answers=["0", None, "5+"]),
        parrots(pile=[0, 1, 2, 3, 4, 39], draw=list(range(38, 4, -1))),
        after(3, scores=[1, 0, 2]),
        after(6, scores=[5, 0, 1]),
        run_out([1, 1, 1]),
        run_out([2, 2, 1]),
        run_out([1, 1, 1], "seat_order"),
    ],
)
def test_a_possible_table_of_tropico(record):
    written = tropico.from_record(record).to_position()["position"]
    assert {field: written[field] for field in record["position"]} == record["position"]


@pytest.mark.parametrize(
    ("record", "clause", "reason"),
    [
        (parrots(draw=list(range(5, 41))), "cards.deck", "There is no card 40."),
        (parrots(draw=list(range(4, 40))), "agree.pile-grows", "Card 4 is in both piles."),
        (parrots(draw=[5, *range(5, 40)]), "cards.deck", "Card 5 is there twice."),
        (parrots(pile=[0, 1, 2, 3, 4, 4]), "cards.deck", "Card 4 is there twice."),
        *(
            (
                parrots(pile=pile),
                "setup.opening",
                "The Animals pile has to begin with the cards 0, 1, 2, 3 and 4.",
            )
            for pile in ([1, 0, 2, 3, 4], [0, 1, 2, 3])
        ),
        *(
            (parrots(scores=[0] * n), "setup.players", f"There are 3 players, but scores for {n}.")
            for n in (2, 4)
        ),
        (parrots(scores=[1, -1, 0]), "check.score", "Nobody can have won -1 cards."),
        *(
            (record, "check.prizes", f"Cards in neither pile: 3. But the scores add up to {total}.")
            for record, total in [
                (after(3, scores=[1, 1, 0]), 2),
                (after(3, scores=[2, 1, 1]), 4),
                (run_out([2, 2, 2]), 6),
                (run_out([3, 2]), 5),
                (run_out([2, 1, 1], "seat_order"), 4),
            ]
        ),
        (
            parrots(answers=["0", "0", "0"]),
            "answer.reveal",
            "All have answered, yet the answers are sealed.",
        ),
    ],
)
def test_an_impossible_table_of_tropico(record, clause, reason):
    with pytest.raises(IllegalSetup) as caught:
        tropico.from_record(record)
    assert caught.value.clause == f"tropico.{clause}"
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("record", "clause"),
    [
        (parrots(answers=["yes", None, None]), "tropico.question.answers"),
        (after(6, scores=[5, 0, 1], answers=["0", None, None]), "tropico.end.final"),
    ],
)
def test_a_sealed_answer_has_to_be_one_that_could_be_placed(record, clause):
    with pytest.raises(IllegalSetup) as caught:
        tropico.from_record(record)
    assert caught.value.clause == clause
