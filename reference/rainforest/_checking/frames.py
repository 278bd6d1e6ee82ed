"""This module turns a judged record into frames, for `replay`, its page and the playground."""

from collections.abc import Iterator
from heapq import merge

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._io.safe_output import plain
from rainforest._records.judge import Judgement
from rainforest_spec.wording import Phrase, Wording


@frozen
class Line:
    """A line is a sentence in the log's own terms, with its clauses, the main clause first."""

    text: str
    clauses: tuple[str, ...]


@frozen
class Frame:
    """A frame is one moment of a replay: the setup or an action, with sentences about it.

    Attributes:
        step: The index of its step in the record, or None for the setup.
        kind: `setup`, `played`, `inferred` (an omitted pass) or `refused` (rightly). A replay page
            ends a faulty record with a `failure` or an `error`.
        game: The game to show afterwards, or None if there is nothing new to show.
    """

    step: int | None
    kind: str
    lines: tuple[Line, ...]
    game: AnyGame | None = None


def frames_of(result: Judgement) -> Iterator[Frame]:
    """Yield what a replay shows for a record's setup and each action, up to any failure."""
    log = result.log
    if why := result.setup_refusal:
        yield Frame(None, "refused", (Line(plain(str(why.reason)), (why.clause,)),))
    if not log:
        return

    def say(wording: Wording) -> str:
        return plain(log.terms.say(wording))

    def event_lines(game: AnyGame, action: object = None) -> tuple[Line, ...]:
        return tuple(
            Line(say(log.sentence_for(each, action)), each.clauses) for each in game.events
        )

    # A position has no events of its own.
    opening = event_lines(log.start) or (Line("The record starts from a position.", ()),)
    yield Frame(None, "setup", opening, log.start)
    moves = ((move.step, move) for move in log.moves)
    for step, move in merge(moves, ((step, None) for step in result.refusals), key=lambda s: s[0]):
        if move:
            kind = "inferred" if move.inferred else "played"
            yield Frame(step, kind, event_lines(move.game, move.action), move.game)
        else:
            action, why = result.refusals[step]
            refused = Phrase("Refused: {}. {}", action, why.reason)
            line = Line(say(refused), (why.clause,))
            yield Frame(step, "refused", (line,))
