"""What went wrong in a game, in the form that every report shows."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from rainforest._core.errors import RuleError
from rainforest._core.kit import Kit, Mismatch
from rainforest._core.log import Log
from rainforest._core.safe_output import plain
from rainforest._core.terms import Terms
from rainforest._core.values import Json, fields, get
from rainforest_spec.clause import CLAUSES, Status

_MOVES_TOLD = 6


@frozen
class Difference:
    """What the rules give, against what was found."""

    subject: str
    expected: str
    found: str


@frozen
class Failure:
    """A broken rule.

    Attributes:
        step: An index into the steps, or None before the first.
        clauses: The ids of the clauses that may be broken, the likeliest first.
        picture: The game as the rules have it at that moment.
        happened: What the rules say the step caused.
        moves: The last few actions that led here.
        doubt: 0 if the first clause is the one that this failure by itself points to.
    """

    step: int | None
    clauses: tuple[str, ...]
    message: str
    differences: tuple[Difference, ...]
    picture: str = ""
    happened: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    doubt: int = 0

    @property
    def breaks(self) -> str:
        """Whether it is the "rulebook" that is broken, or only a "ruling" of ours."""
        ours = CLAUSES[self.clauses[0]].status in (Status.RULING, Status.STAND_IN)
        return "ruling" if ours else "rulebook"


def _last_moves(log: Log[Any]) -> Iterator[str]:
    if len(log.moves) > _MOVES_TOLD:
        yield "..."
    for move in log.moves[-_MOVES_TOLD:]:
        yield f"{move.step}: {move.action}{' (inferred)' * move.inferred}"


def failure(
    log: Log[Any] | None,
    step: int | None,
    clauses: Iterable[str],
    message: str,
    *differences: Difference,
    happened: Iterable[object] = (),
) -> Failure:
    """A failure, in the log's own terms and with a picture of its game."""
    terms = log.terms if log else Terms()

    def say(text: object) -> str:
        return terms.say(plain(str(text)))

    return Failure(
        step,
        tuple(dict.fromkeys(clauses)),
        say(message),
        tuple(Difference(d.subject, say(d.expected), say(d.found)) for d in differences),
        terms.say(str(log.game)) if log else "",
        tuple(map(say, happened)),
        tuple(map(say, _last_moves(log))) if log else (),
    )


def wrongly_accepted(log: Log[Any] | None, step: int | None, what: str, why: RuleError) -> Failure:
    """An action or a setup that should have been refused."""
    message = f"Accepted, but not allowed: {what}. {why.reason}"
    subject = "setup" if step is None else "action"
    return failure(log, step, [why.clause], message, Difference(subject, "refused", "accepted"))


def wrongly_refused(kit: Kit, log: Log[Any], step: int | None, action: Any) -> Failure:
    """An action, or with None the setup, that should have been accepted."""
    what = action or f"a setup for {log.game.players} players"
    difference = Difference("action" if action else "setup", "accepted", "refused")
    message = f"Refused, but allowed: {what}."
    return failure(log, step, kit.permits(log.game, action), message, difference)


def read_state(kit: Kit, log: Log[Any], value: Json) -> dict[str, Any]:
    """The fields of a reported state, ready to compare."""
    reported = fields(value, frozenset(kit.fields))
    return {
        name: get(reported, name, field.read, log)
        for name, field in kit.fields.items()
        if name in reported
    }


def compare(
    kit: Kit,
    log: Log[Any],
    step: int | None,
    found: dict[str, Any],
    refused: tuple[Any, RuleError] | None = None,
) -> Failure | None:
    """Hold a reported state against the log's game. `refused` is an action just turned down."""
    game = log.game
    expected = {name: kit.fields[name].of(game) for name in found}
    wrong = [name for name in found if not _same(found[name], expected[name])]
    if not wrong:
        return None
    action = log.moves[-1].action if log.moves else None
    games = [log.start, *(move.game for move in log.moves)]
    clauses = kit.blame(Mismatch(games, action, found, wrong))
    differences = [
        Difference(name, *kit.fields[name].tell(expected[name], found[name]))
        for name in sorted(wrong, key=lambda name: name == "legal")  # It follows from the others.
    ]
    if refused:
        message = f'The state is wrong after "{refused[0]}" was refused, which must change nothing.'
        return failure(log, step, [refused[1].clause, *clauses], message, *differences)
    message = f"The state is wrong {f'after {action}' if action else 'at the start'}."
    return failure(log, step, clauses, message, *differences, happened=game.events)


def _same(first: Any, second: Any) -> bool:
    # A Counter's own comparison is written in Python, and is most of the cost of checking a state.
    return bool(first.items() == second.items() if isinstance(first, dict) else first == second)
