"""A refusal names the clause that is broken, and says why in a player's words."""

import pytest

from rainforest import costa_rica, tropico
from rainforest._io.errors import RuleError
from rainforest._vectors import directed_vectors
from rainforest_spec.costa_rica.state import Pass, Reveal, Take
from rainforest_spec.tropico.state import Answer
from tests.spec_details.games import after


def refused(attempt, *arguments, **options):
    with pytest.raises(RuleError) as caught:
        attempt(*arguments, **options)
    return f"{caught.value.clause.partition('.')[2]}: {caught.value.reason}"


def test_the_refusals_in_the_vectors_name_the_clauses_written_there():
    vectors = [vector for vector in directed_vectors() if "refuse" in vector.lines]
    assert vectors
    for vector in vectors:
        played = vector.compiled({})
        for game, step in zip(played.games, played.steps, strict=False):
            if step.refused_by:
                said = refused(game.apply, step.action)
                assert f"{vector.game}.{said}".startswith(f"{step.refused_by}:")


@pytest.mark.parametrize(
    ("lines", "action", "expected"),
    [
        (
            "",
            Pass(0),
            "explore.must-flip: Nothing is on offer yet, so player 0 has to flip a tile.",
        ),
        (
            "0 flips 4,0; all pass",
            Take(0, 0),
            "explore.must-flip: Everybody has passed, so player 0 has to flip a tile.",
        ),
        (
            "0 flips 4,0 > 3,0 > 2,0; all pass",
            Reveal(0, 0, (0, 0)),
            "explore.next-tile: [0, 0] does not touch the last tile, on [2, 0].",
        ),
        (
            "0 flips 4,0; all pass",
            Reveal(0, 0, (4, 0)),
            "explore.face-down: There is no face-down tile on [4, 0].",
        ),
        (
            "0 flips 4,-4; all pass",
            Reveal(0, 0, (3, -3)),
            "explore.same-group: This round is group 1's.",
        ),
    ],
)
def test_costa_rica_actions(lines, action, expected):
    assert refused(after("costa-rica", lines).apply, action) == expected


@pytest.mark.parametrize(
    ("players", "options", "expected"),
    [
        (6, {}, "setup.players: Two to five can play, not 6."),
        (3, {"two_colors": True}, "two-colors.players: Two colours each is for 2 players, not 3."),
        (3, {"first": 3}, "setup.first-leader: There is no player 3 to lead first."),
        (3, {"first": -1}, "setup.first-leader: There is no player -1 to lead first."),
    ],
)
def test_costa_rica_seating(players, options, expected):
    assert refused(costa_rica.new_game, players, **options) == expected


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (Answer(0, "no"), "answer.once: Player 0 has already answered this question."),
        (Answer(2, "no"), "answer.everyone: There is no player 2 in this game."),
        (Answer(1, "0"), 'question.answers: The question offers "yes" or "no", not "0".'),
    ],
)
def test_tropico_answers(action, expected):
    assert refused(after("tropico", "ask as_many red blue; 0 says yes").apply, action) == expected


@pytest.mark.parametrize("players", [1, 9])
def test_tropico_seating(players):
    expected = f"setup.players: Two to eight can play, not {players}."
    assert refused(tropico.new_game, players) == expected


@pytest.mark.parametrize("outcome", ["agree", "right 0", "right nobody"])
@pytest.mark.parametrize("settled", [1, 3])
def test_only_the_open_question_takes_an_answer(outcome, settled):
    game = after("tropico", f"{settled} times: {outcome}")
    word, number = game.view(0).offered[0], settled + 1
    assert game.apply(Answer(0, word, number)).to_act == (1,)
    for other in (number - 1, number + 1):
        expected = f"question.current: Question {number} is open, not question {other}."
        assert refused(game.apply, Answer(0, word, other)) == expected
