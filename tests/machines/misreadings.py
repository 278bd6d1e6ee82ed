"""Likely misreadings of the rules, each as another body for one clause.

A body sees the globals of the clause's own module, so the linter cannot see its names.
"""
# ruff: noqa: F821

from typing import NamedTuple

from rainforest._engine.rulings import game_of


class Misreading(NamedTuple):
    """A wrong clause, an invariant that must catch it, and the rare cases that must show it."""

    clause: str
    body: object
    invariant: str
    rare_cases: tuple = ()

    @property
    def game(self):
        return game_of(self.clause)


_TWO_THREAT_TILES = "a_second_threat_costs_exactly_the_two_threat_tiles"
_ONE_EXPLORER = "one_explorer_leaves_a_round_besides_those_cut_off"
_LAST_NEIGHBOUR = "no_group_outlives_its_last_neighbour"
_LEAD = "the_lead_goes_clockwise_to_a_player_who_can_move"
_NOBODY_CAN_EXPLORE = "the_game_ends_exactly_when_nobody_can_explore"
_CLEAR_LEAD = "the_game_ends_exactly_on_a_clear_lead_or_the_last_card"
_WINNERS = "the_winners_are_those_whom_nobody_beats"
_NO_OFFER = "no_offer_follows_the_end_of_a_round"
_CHECK_PAYS = "a_check_pays_those_who_told_the_truth"
_BURIAL = "only_a_burial_keeps_the_draw_pile_from_shrinking"

THREAT_DISCARD = {
    "only the second threat is discarded": Misreading(
        "costa-rica.threats.discard", lambda tiles: tiles[-1:], _TWO_THREAT_TILES
    ),
    "the leader keeps nothing": Misreading(
        "costa-rica.threats.leader-keeps", lambda tiles: (), _TWO_THREAT_TILES
    ),
    "the leader keeps the first threat": Misreading(
        "costa-rica.threats.leader-keeps",
        lambda tiles: tiles[:-1],
        _TWO_THREAT_TILES,
        ("a second threat with nothing to keep", "a second threat on a dead end"),
    ),
    "an offer follows the second threat": Misreading(
        "costa-rica.threats.second",
        lambda tiles: len([tile for tile in tiles if tile.threat]) == 3,
        _NO_OFFER,
        ("a second threat on a dead end",),
    ),
    "the threat tiles vanish": Misreading(
        "costa-rica.threats.discard", lambda tiles: (), "tiles_are_conserved"
    ),
    "whoever passed last takes at a dead end, under any reading": Misreading(
        "costa-rica.dead-end.taker",
        lambda state, passed_last: passed_last,
        "a_haul_is_never_split",
        ("a forced take at a dead end", "a group lost at a dead end"),
    ),
    "a player who has to take may still pass": Misreading(
        "costa-rica.two-colors.forced-choice",
        lambda current, player: Round(current.group, current.path, current.tiles, (player,)),
        _NO_OFFER,
        ("a forced choice of colour",),
    ),
}
EXPLORER_REMOVAL = {
    "the wrong explorer leaves": Misreading(
        "costa-rica.round.explorer-leaves", lambda explorers, color: explorers[1:], _ONE_EXPLORER
    ),
    "only one group is cut off at a time": Misreading(
        "costa-rica.cut-off.any-group",
        lambda groups, face_down: [g for g in groups if is_cut_off(g, face_down)][:1],
        _LAST_NEIGHBOUR,
        ("several groups cut off at once",),
    ),
    "a group on its starting space is never cut off": Misreading(
        "costa-rica.cut-off.no-tile",
        lambda group, face_down: (
            max(map(abs, group.at)) < 5 and face_down.isdisjoint(neighbours(group.at))
        ),
        _LAST_NEIGHBOUR,
        ("a stolen corner", "a group cut off by another"),
    ),
    "a player with no explorer leads": Misreading(
        "costa-rica.lead.skip",
        lambda player, groups, players: True,
        "somebody_can_move_until_the_end",
        ("a player skipped as leader",),
    ),
    "nobody may lead twice in a row": Misreading(
        "costa-rica.lead.next",
        lambda leader, groups, players: next(
            (s for s in clockwise_from(leader, players)[1:] if can_lead(s, groups, players)),
            (leader + 1) % players,
        ),
        _LEAD,
        ("the same leader twice",),
    ),
}
END_CONDITIONS = {
    "the game ends as the last tile is flipped": Misreading(
        "costa-rica.end.final",
        lambda state: state.table.leader is None or not state.face_down,
        _NOBODY_CAN_EXPLORE,
        ("the last tile taken",),
    ),
    "the last group does not get to play": Misreading(
        "costa-rica.end.no-explorers", lambda groups: len(groups) < 2, _NOBODY_CAN_EXPLORE
    ),
    "it takes six cards to win": Misreading(
        "tropico.end.five-cards",
        lambda scores: max(scores) > 5 and scores.count(max(scores)) == 1,
        _CLEAR_LEAD,
    ),
    "it takes exactly five cards to win": Misreading(
        "tropico.end.five-cards",
        lambda scores: max(scores) == 5 and scores.count(5) == 1,
        _CLEAR_LEAD,
        ("a play-off won",),
    ),
    "an empty draw pile comes before a win": Misreading(
        "tropico.end.order",
        lambda scores, draw, rulings: (
            (winners_by_default(scores, rulings["empty_pile"]), ())
            if not draw
            else (front_runners(scores) if is_won(scores) else None, ())
        ),
        _WINNERS,
        ("a win with the last card",),
    ),
    "a buried card leaves the game": Misreading(
        "tropico.check.all-wrong",
        lambda draw: draw[1:],
        _BURIAL,
        ("everybody wrong", "a buried question asked again", "the only card buried"),
    ),
}
TIE_BREAKS = {
    "the tie-break counts all animals": Misreading(
        "costa-rica.winner.largest-herd",
        lambda sizes: sum(sizes),
        _WINNERS,
        ("a tie on points", "a tie broken"),
    ),
    "the tie-break stops counting at seven": Misreading(
        "costa-rica.winner.largest-herd", lambda sizes: min(max(sizes), 7), _WINNERS
    ),
    "the second largest herd breaks a second tie": Misreading(
        "costa-rica.winner.largest-herd",
        lambda sizes: sorted(sizes)[::-1],
        _WINNERS,
        ("a shared win",),
    ),
    "a win is never shared": Misreading(
        "costa-rica.winner.shared", lambda still_level: still_level[:1], _WINNERS, ("a shared win",)
    ),
    "two colours are never pooled": Misreading(
        "costa-rica.two-colors.tie-break",
        lambda setup, counts, player: [
            n for pile in counts[player :: setup.players] for n in pile.values()
        ],
        "the_piles_alone_decide_the_winners",
    ),
    "only a player's first colour counts in the tie-break": Misreading(
        "costa-rica.two-colors.tie-break",
        lambda setup, counts, player: list(counts[player].values()),
        _WINNERS,
        ("a tie with two colours",),
    ),
    "a tie ends the game": Misreading(
        "tropico.end.tie",
        lambda scores: False,
        "a_tie_at_five_or_more_is_played_off",
        ("a play-off",),
    ),
    "a play-off stops at six cards": Misreading(
        "tropico.end.tie",
        lambda scores: max(scores) in (5, 6) and len(front_runners(scores)) > 1,
        "a_tie_at_five_or_more_is_played_off",
        ("a play-off past six cards",),
    ),
    "the lowest seat wins when the cards run out": Misreading(
        "tropico.end.empty-pile",
        lambda scores, reading: (scores.index(max(scores)),),
        _WINNERS,
        ("an empty draw pile", "a shared win", "no winner"),
    ),
}
OTHERS = {
    "the cap on a species is at eight": Misreading(
        "costa-rica.score.cap",
        lambda count, score_cap: min(count, 8),
        "scores_add_up_animal_by_animal",
        ("more than seven of a species",),
    ),
    "only one set scores": Misreading(
        "costa-rica.score.sets",
        lambda counts: 20 * all(counts.values()),
        "scores_add_up_animal_by_animal",
        ("two sets in one pile",),
    ),
    "the order of a view gives the threats away": Misreading(
        "costa-rica.view.face-down",
        lambda state: tuple(
            (cell, tile.terrain)
            for cell, tile in sorted(state.setup.tiles.items(), key=lambda item: item[1].threat)
            if cell in state.face_down
        ),
        "a_face_down_tile_gives_nothing_away",
    ),
    "one card pays everybody": Misreading(
        "tropico.check.prizes", lambda draw, scorers: draw[1:], "cards_are_conserved"
    ),
    "nobody scores if the cards run short": Misreading(
        "tropico.check.short-pile",
        lambda correct, draw, reading: correct if len(correct) <= len(draw) else (),
        _CHECK_PAYS,
        ("too few cards to pay",),
    ),
    "another player's answer shows": Misreading(
        "tropico.view.sealed",
        lambda state, player: state.answers[player or 0] or state.answers[0],
        "a_face_down_answer_gives_nothing_away",
    ),
    "a covered question shows": Misreading(
        "tropico.view.draw-pile",
        lambda state: state.setup.deck[min(state.table.draw, default=0) - 1].question,
        "a_side_never_shown_gives_nothing_away",
    ),
    "no animals are not as many as no animals": Misreading(
        "tropico.question.compare",
        lambda question, cards, reading: (
            "yes" if count_of(question.of, cards) == count_of(question.as_, cards) > 0 else "no"
        ),
        _CHECK_PAYS,
        ("a comparison of 0 with 0",),
    ),
    "the top range stops at its own number": Misreading(
        "tropico.question.ranges",
        lambda count, label: bounds(label)[0] <= count <= int(label.strip("+").split("-")[-1]),
        _CHECK_PAYS,
        ("a count in the top range",),
    ),
    "the top range starts above its own number": Misreading(
        "tropico.question.ranges",
        lambda count, label: bounds(label)[0] + ("+" in label) <= count <= bounds(label)[1],
        _CHECK_PAYS,
        ("a count in the top range",),
    ),
    "a count in a gap belongs to the range below": Misreading(
        "tropico.question.gap",
        lambda count, words: max(
            (label for label in words.ranges if bounds(label)[0] <= count), key=bounds, default=None
        ),
        _CHECK_PAYS,
        ("a count in a gap",),
    ),
}
TOPICS = {
    "threat discard": THREAT_DISCARD,
    "explorer removal": EXPLORER_REMOVAL,
    "end conditions": END_CONDITIONS,
    "tie-breaks": TIE_BREAKS,
}
MISREADINGS = THREAT_DISCARD | EXPLORER_REMOVAL | END_CONDITIONS | TIE_BREAKS | OTHERS
