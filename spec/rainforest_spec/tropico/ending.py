"""The end of the game

Five cards win, if nobody else has as many. The draw pile can also run out first, which the rulebook
does not mention.
"""

from collections.abc import Mapping

from rainforest_spec.clause import Event, Ruling, Status, clause, memoize
from rainforest_spec.tropico import events
from rainforest_spec.tropico.state import Numbers, State

SECTION = "End of the Game"

TIE_PLAY_ON = Ruling(
    "tie_play_on",
    "Several players are level at five cards or more. Who plays on?",
    {
        "everyone": "In a play-off, everybody still answers and anybody can win.",
        "tied_only": "In a play-off, only the players who hold the top score answer.",
    },
    "The rulebook says to play on, and takes nobody out of the game.",
)
EMPTY_PILE = Ruling(
    "empty_pile",
    "The draw pile is empty and nobody has won. How does the game end?",
    {
        "most_cards": "If the draw pile runs out, all who hold the top score win, even if it is 0.",
        "no_winner": "If the draw pile runs out, the game ends without a winner.",
    },
    "There is no question left to ask, and the rulebook's own way to part close players is to see "
    "who has more cards.",
)


def front_runners(scores: Numbers) -> Numbers:
    """Return the seats that hold the top score."""
    best = max(scores)
    return tuple([seat for seat, score in enumerate(scores) if score == best])


def goal_reached(scores: Numbers) -> bool:
    """Return True if anybody has five cards or more."""
    return max(scores) >= 5


@memoize
@clause("tropico.end.five-cards", Status.STATED, SECTION)
def is_won(scores: Numbers) -> bool:
    """A player wins as soon as they have at least five cards, and more than anybody else."""
    return goal_reached(scores) and not is_play_off(scores)


@memoize
@clause("tropico.end.tie", Status.STATED, SECTION)
def is_play_off(scores: Numbers) -> bool:
    """If the top score is five or more and shared, play goes on until one player is ahead of all.

    Derived: A lead of one card is enough, and a tie for second place is of no account.
    """
    return goal_reached(scores) and len(front_runners(scores)) > 1


@memoize
@clause("tropico.end.tie-players", Status.RULING, SECTION, TIE_PLAY_ON)
def playing_on(scores: Numbers, reading: str) -> Numbers:
    """If you let only the tied players answer, agreement is judged among them. They are picked
    afresh for each question, so one who falls behind the top score drops out.
    """
    if reading == "tied_only" and is_play_off(scores):
        return front_runners(scores)
    return tuple(range(len(scores)))


@clause("tropico.end.empty-pile", Status.RULING, SECTION, EMPTY_PILE)
def winners_by_default(scores: Numbers, reading: str) -> Numbers:
    """It makes no difference whether the last card was won or joined the Animals pile, or whether a
    play-off was under way.
    """
    return front_runners(scores) if reading == "most_cards" else ()


@clause("tropico.end.order", Status.DERIVED, SECTION)
def result(
    scores: Numbers, draw: Numbers, rulings: Mapping[str, str]
) -> tuple[Numbers | None, tuple[Event, ...]]:
    """All the cards for a question are handed out before anybody wins, and a win comes before an
    empty draw pile.

    If the first fifth card ended the game, there could be no tie. And a fifth card wins at once,
    so it wins even if it was the last card in the pile.
    """
    if is_won(scores):
        return front_runners(scores), (events.Won(front_runners(scores), max(scores)),)
    if not draw:
        winners = winners_by_default(scores, rulings[EMPTY_PILE.name])
        return winners, (events.OutOfCards(winners),)
    if is_play_off(scores):
        return None, (events.PlayOff(front_runners(scores), max(scores)),)
    return None, ()


@clause("tropico.end.final", Status.DERIVED, SECTION)
def is_over(state: State) -> bool:
    """Once the game is over no question is asked, so no answer can be given."""
    return state.table.winners is not None
