"""Who acts when."""

from rainforest_site.pages.game_pages import Box, Jump

BOXES = (
    Box(
        "The leader flips a tile",
        "the first also picks the group",
        (
            "costa-rica.explore.must-flip",
            "costa-rica.explore.first-tile",
            "costa-rica.explore.next-tile",
        ),
        acts=True,
    ),
    Box(
        "A second threat?",
        "counted in this round",
        ("costa-rica.threats.second", "costa-rica.turn.after-flip"),
        onward="no",
    ),
    Box(
        "Each takes or passes",
        "in the group, from the leader",
        ("costa-rica.offers.order", "costa-rica.offers.members"),
        acts=True,
        onward="all pass",
    ),
    Box(
        "A dead end?",
        "no face-down neighbour",
        ("costa-rica.dead-end.no-exit", "costa-rica.turn.after-pass"),
        onward="yes",
    ),
    Box(
        "A forced take",
        "waits only for a choice of colour",
        (
            "costa-rica.turn.forced-take",
            "costa-rica.dead-end.taker",
            "costa-rica.two-colors.forced-choice",
        ),
    ),
    Box(
        "The round ends",
        "tiles, explorer, move, cut-offs",
        ("costa-rica.claim.ends-round", "costa-rica.round.order", "costa-rica.lead.next"),
        onward="no explorer or tile left",
    ),
    Box(
        "The game is over",
        "scores and winners",
        ("costa-rica.end.between-rounds", "costa-rica.end.count-up"),
        onward=None,
    ),
)
JUMPS = (
    Jump(2, 5, "yes", 1),
    Jump(3, 6, "a take", 2),
    Jump(4, 1, "no", -1),
    Jump(6, 1, "next leader", -2),
)
