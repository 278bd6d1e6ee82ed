"""The clause that a refusal cites is one that the action does break.

What an action breaks is worked out here from the player's view, without calling a clause.
"""

import pytest

from rainforest.costa_rica import Reveal, Take
from rainforest_spec.costa_rica import refusals as costa_rica_refusals
from rainforest_spec.tropico import refusals as tropico_refusals
from tests.support import positions


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(sum(a) - sum(b)))


def broken_by_a_flip(view, flip):
    groups = {group.number: group for group in view.groups}
    group = groups.get(flip.group)
    seats = [color % view.players for color in group.explorers] if group else []
    tip = view.revealed[-1][0] if view.revealed else None
    return {
        "offers.one-at-a-time": view.waiting,
        "two-colors.forced-choice": view.forced,
        "explore.leader": flip.player != view.leader,
        "explore.own-group": not tip and flip.player not in seats,
        "explore.same-group": tip and flip.group != view.exploring,
        "board.hexagon": distance(flip.at, (0, 0)) > 4,
        "explore.face-down": flip.at not in dict(view.face_down),
        "explore.first-tile": not tip and group and distance(flip.at, group.at) > 1,
        "explore.next-tile": tip and distance(flip.at, tip) > 1,
    }


def broken_by_a_decision(view, action):
    if not view.waiting:
        return {"explore.must-flip": True}
    (group,) = [group for group in view.groups if group.number == view.exploring]
    own = [color for color in group.explorers if color % view.players == action.player]
    takes, in_turn = isinstance(action, Take), action.player == view.waiting[0]
    two_colors = len(view.piles) > view.players
    return {
        "two-colors.forced-choice": view.forced and not (takes and in_turn),
        "offers.members": not own,
        "offers.order": not in_turn,
        "two-colors.choice" if two_colors else "claim.own-explorer": (
            takes and action.color not in own
        ),
    }


def broken_in_costa_rica(view, action):
    if view.leader is None:
        return {"end.final": True}
    judge = broken_by_a_flip if isinstance(action, Reveal) else broken_by_a_decision
    return judge(view, action)


def broken_in_tropico(view, action):
    if view.question is None:
        return {"end.final": True}
    seated, best = action.player in range(len(view.scores)), max(view.scores)
    return {
        "answer.everyone": not seated,
        "answer.once": action.player in view.answered,
        "end.tie-players": seated and best >= 5 and view.scores[action.player] < best,
        "question.answers": action.answer not in view.offered,
    }


GAMES = {
    "costa-rica": (
        positions.costa_rica_positions,
        positions.costa_rica_actions,
        costa_rica_refusals,
        broken_in_costa_rica,
    ),
    "tropico": (
        positions.tropico_positions,
        positions.tropico_actions,
        tropico_refusals,
        broken_in_tropico,
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_refusal_cites_a_clause_that_the_action_breaks(name):
    reach, actions_in, refusals, broken_by = GAMES[name]
    known, cited = set(), set()
    for game in reach():
        view = game.view(0)
        for action in actions_in(game):
            verdicts = {f"{name}.{id}": broken for id, broken in broken_by(view, action).items()}
            known.update(verdicts)
            if refusal := refusals.refusal(game._state, action):
                assert verdicts.get(refusal.clause), (action, refusal)
                cited.add(refusal.clause)
            else:
                assert not any(verdicts.values()), action
                # Were it not listed, no narrower clause could be blamed for that.
                assert refusals.why_illegal(game._state, action).clause == f"{name}.turn.choices"
    assert cited == known
