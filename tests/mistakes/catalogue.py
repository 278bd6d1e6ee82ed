"""Every planted mistake, and the mistakes that the protocol cannot show."""

from tests.mistakes.mistake import Mistake, mistakes_in
from tests.mistakes.planted import (
    assorted,
    costa_rica_exploring,
    costa_rica_offers,
    costa_rica_rounds,
    costa_rica_scoring,
    costa_rica_setup,
    costa_rica_threats,
    costa_rica_two_colors,
    leftovers,
    tropico_answering,
    tropico_ending,
    tropico_questions,
    tropico_resolving,
    tropico_setup,
    views,
)

MISTAKES: list[Mistake] = [
    mistake
    for topic in (
        costa_rica_setup,
        costa_rica_exploring,
        costa_rica_offers,
        costa_rica_threats,
        costa_rica_rounds,
        costa_rica_scoring,
        costa_rica_two_colors,
        tropico_setup,
        tropico_questions,
        tropico_answering,
        tropico_resolving,
        tropico_ending,
        leftovers,
        views,
        assorted,
    )
    for mistake in mistakes_in(vars(topic))
]

CANNOT_BE_SHOWN: list[tuple[str, str]] = [
    (
        "Costa Rica: every game leaves the same 11 tiles in the box.",
        "The runner supplies the board, so an engine's own shuffle never runs.",
    ),
    (
        "Costa Rica: players are sent the 11 spare tiles.",
        "A setup holds only the 61 tiles on the board, so the engine has no spares to leak.",
    ),
    (
        "Costa Rica: players are sent the seed of the shuffle.",
        "The runner supplies the board and never a seed.",
    ),
    (
        "Either game: a seat, group or colour that does not exist, such as -1, is accepted.",
        "The protocol promises well-formed actions, so the runner never sends one.",
    ),
    (
        "Tropico: a player who answers twice is counted as two players.",
        "The rulebook leaves a change of answer open, so the runner never sends a second.",
    ),
    (
        "Tropico: an answer that arrives late is applied to the following question.",
        "Requests come one at a time, and an answer does not name its question.",
    ),
    (
        "Tropico: a check in which nobody is right does not show the Animals pile.",
        "A check is over within one action, and a view tells only what is on show after it.",
    ),
    (
        "Tropico: covered animals can still be read from a player's state, log or reconnection.",
        "Everybody has seen them, and twin games differ only in what has never been shown.",
    ),
    (
        "Tropico: the right answer is sent along with the question.",
        "It follows from cards that have all been shown, so it is the same in twin games.",
    ),
    (
        "Tropico: the right answer is sent after an agreement.",
        "It follows from cards that have all been shown, so it is the same in twin games.",
    ),
    (
        "Tropico: the next question can be read while the pile is being checked.",
        "A check is over within one action, so no view can be asked for during it.",
    ),
    (
        "Tropico: the first question can be read while the opening five are being shown.",
        "The opening is over within `new`, so no view can be asked for during it.",
    ),
]
