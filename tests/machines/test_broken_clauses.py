"""Break a clause, and the machine fails through the invariant that guards it."""

import pytest
from attrs import Factory, evolve, frozen
from hypothesis import Phase

from tests.machines.aims import AIMS
from tests.machines.guards import Violation
from tests.machines.machine import BATCHES, run
from tests.support.clauses import broken


@frozen
class Fault:
    """Another body for a clause, the aim under which it shows, and the invariant that it breaks."""

    clause: str
    body: object
    aim: str
    invariant: str
    rulings: dict = Factory(dict)


THREAT_DISCARD = {
    "only the second threat is discarded": Fault(
        "costa-rica.threats.discard",
        lambda tiles: tiles[-1:],
        "costa-rica threats",
        "a_second_threat_costs_exactly_the_two_threat_tiles",
    ),
    "the leader keeps nothing": Fault(
        "costa-rica.threats.leader-keeps",
        lambda tiles: (),
        "costa-rica threats",
        "a_second_threat_costs_exactly_the_two_threat_tiles",
    ),
    "an offer follows the second threat": Fault(
        "costa-rica.threats.second",
        lambda tiles: len([tile for tile in tiles if tile.threat]) == 3,
        "costa-rica threats",
        "no_offer_follows_the_end_of_a_round",
    ),
    "the threat tiles vanish": Fault(
        "costa-rica.threats.discard", lambda tiles: (), "costa-rica threats", "tiles_are_conserved"
    ),
    "one card pays everybody": Fault(
        "tropico.check.prizes",
        lambda draw, scorers: draw[1:],
        "tropico play-offs",
        "cards_are_conserved",
    ),
}
EXPLORER_REMOVAL = {
    "the wrong explorer leaves": Fault(
        "costa-rica.round.explorer-leaves",
        lambda explorers, color: explorers[1:],
        "costa-rica threats",
        "one_explorer_leaves_a_round_besides_those_cut_off",
    ),
    "only one group is cut off at a time": Fault(
        "costa-rica.cut-off.any-group",
        lambda groups, face_down: [g for g in groups if is_cut_off(g, face_down)][:1],  # noqa: F821
        "costa-rica cut-offs",
        "no_group_outlives_its_last_neighbour",
    ),
    "a player with no explorer leads": Fault(
        "costa-rica.lead.skip",
        lambda player, groups, players: True,
        "costa-rica threats",
        "somebody_can_move_until_the_end",
    ),
}
END_CONDITIONS = {
    "the last group does not get to play": Fault(
        "costa-rica.end.no-explorers",
        lambda groups: len(groups) < 2,
        "costa-rica threats",
        "the_game_ends_exactly_when_nobody_can_explore",
    ),
    "it takes six cards to win": Fault(
        "tropico.end.five-cards",
        lambda scores: max(scores) > 5 and scores.count(max(scores)) == 1,
        "tropico comparisons",
        "the_game_ends_exactly_on_a_clear_lead_or_the_last_card",
    ),
    "a tie ends the game": Fault(
        "tropico.end.tie",
        lambda scores: False,
        "tropico play-offs",
        "the_game_ends_exactly_on_a_clear_lead_or_the_last_card",
    ),
}
TIE_BREAKS = {
    "the tie-break stops counting at seven": Fault(
        "costa-rica.winner.largest-herd",
        lambda sizes: min(max(sizes), 7),
        "costa-rica ties",
        "the_winners_are_those_whom_nobody_beats",
    ),
    "a win is never shared": Fault(
        "costa-rica.winner.shared",
        lambda still_level: still_level[:1],
        "costa-rica dead heats",
        "the_winners_are_those_whom_nobody_beats",
    ),
    "two colours are never pooled": Fault(
        "costa-rica.two-colors.tie-break",
        lambda setup, counts, player: [n for pile in counts[player::2] for n in pile.values()],
        "costa-rica ties with two colours",
        "the_winners_are_those_whom_nobody_beats",
        {"two_color_tiebreak": "pooled"},
    ),
    "the lowest seat wins when the cards run out": Fault(
        "tropico.end.empty-pile",
        lambda scores, reading: (scores.index(max(scores)),) if reading == "most_cards" else (),
        "tropico dead heats",
        "the_winners_are_those_whom_nobody_beats",
    ),
}
OTHERS = {
    "the order of a view gives the threats away": Fault(
        "costa-rica.view.face-down",
        lambda state: tuple(
            (cell, tile.terrain)
            for cell, tile in sorted(state.setup.tiles.items(), key=lambda item: item[1].threat)
            if cell in state.face_down
        ),
        "costa-rica threats",
        "a_face_down_tile_gives_nothing_away",
    ),
    "another player's answer shows": Fault(
        "tropico.view.sealed",
        lambda state, player: state.answers[player or 0] or state.answers[0],
        "tropico comparisons",
        "a_face_down_answer_gives_nothing_away",
    ),
    "a covered question shows": Fault(
        "tropico.view.draw-pile",
        lambda state: state.setup.deck[min(state.table.draw, default=0) - 1].question,
        "tropico play-offs",
        "a_side_never_shown_gives_nothing_away",
    ),
}
FAULTS = THREAT_DISCARD | EXPLORER_REMOVAL | END_CONDITIONS | TIE_BREAKS | OTHERS


def run_batches(machine, aim):
    for seed in range(BATCHES):
        run(machine, aim, seed, max_examples=20, phases=[Phase.generate])


@pytest.mark.parametrize("name", FAULTS)
def test_a_broken_clause_is_caught_by_its_invariant(name):
    fault = FAULTS[name]
    machine, aim = AIMS[fault.aim]
    (invariant,) = [f for f in machine.checks.all if f.__name__ == fault.invariant]
    assert fault.clause in invariant.clauses
    with broken(fault.clause, fault.body), pytest.raises(Violation) as caught:
        run_batches(machine, evolve(aim, rulings=aim.rulings | fault.rulings))
    assert fault.invariant in caught.value.names
