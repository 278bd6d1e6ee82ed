"""What went wrong in a game, in the form that every report shows."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any

from attrs import Factory, evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.terms import Terms
from rainforest._io.safe_output import plain
from rainforest._io.values import (
    Json,
    Object,
    fields,
    get,
)
from rainforest._records.diagnosis import Mismatch
from rainforest._records.log import STATE_NAMES, Log
from rainforest._records.plugin import RecordPlugin
from rainforest._records.state_fields import is_same
from rainforest_spec.clause import CLAUSES, Refusal, Status
from rainforest_spec.wording import Phrase, Wording

_MOVES_TOLD = 6
_CLAUSES_TOLD = 4


def is_ours(clause: str) -> bool:
    """Whether a clause is a decision of ours, where the rulebook has none."""
    return CLAUSES[clause].status in (Status.RULING, Status.STAND_IN)


@frozen
class Difference:
    """What the rules give, against what was found."""

    subject: str
    expected: Wording
    found: Wording


class Evidence(IntEnum):
    """How well a failure shows its cause. Of those with one cause, a report tells the best."""

    SHRUNK = 0  # it was cut down to the least game that fails
    ON_POINT = 1  # it is of a vector about that cause
    EXAMINED = 2  # experiments on it found the cause
    DIRECT = 3  # by itself it points to its first clause
    INDIRECT = 4  # its first clause was put there by the other failures of the run


@frozen
class Failure:
    """A broken rule. A report puts its parts into words with `say`.

    Attributes:
        step: An index into the steps, or None before the first.
        clauses: The ids of the clauses that may be broken, the likeliest first.
        game: The game as the rules have it at that moment.
        happened: What the rules say the step caused.
        moves: The last few actions that led here.
        is_obscure: Whether it is a wrong state that leaves much open, so that it may be misread.
        exceeds_rulings: Whether there is more to it than another decision on an open point.
    """

    step: int | None
    clauses: tuple[str, ...]
    message: Wording
    differences: tuple[Difference, ...]
    terms: Terms = Factory(Terms)
    game: AnyGame | None = None
    happened: tuple[Wording, ...] = ()
    moves: tuple[Wording, ...] = ()
    evidence: Evidence = Evidence.DIRECT
    is_obscure: bool = False
    exceeds_rulings: bool = False

    def say(self, wording: Wording) -> str:
        """One line, in the terms of the log that failed."""
        return plain(self.terms.say(wording))

    def led_by(self, *clauses: str) -> "Failure":
        """The same failure, with these clauses as the likeliest."""
        return evolve(self, clauses=tuple(dict.fromkeys((*clauses, *self.clauses))))

    @property
    def breaks(self) -> str:
        """Whether it is the "rulebook" that is broken, or only a "ruling" of ours."""
        return "ruling" if is_ours(self.clauses[0]) and not self.exceeds_rulings else "rulebook"

    @property
    def verdict(self) -> str:
        """The same in words, as a predicate."""
        if self.breaks == "ruling":
            return "differs from our ruling"
        return "may break the rulebook" if is_ours(self.clauses[0]) else "breaks the rulebook"

    @property
    def likeliest(self) -> tuple[str, ...]:
        """As many of its clauses as a person is shown."""
        return self.clauses[:_CLAUSES_TOLD]


def _last_moves(log: Log[Any]) -> Iterator[Wording]:
    if len(log.moves) > _MOVES_TOLD:
        yield "..."
    for move in log.moves[-_MOVES_TOLD:]:
        yield Phrase("{}: {}{}", move.step, move.action, " (inferred)" if move.inferred else "")


def failure(
    log: Log[Any] | None,
    step: int | None,
    clauses: Iterable[str],
    message: Wording,
    *differences: Difference,
    happened: Iterable[Wording] = (),
) -> Failure:
    """A failure, with the log's game as it stands."""
    fault = Failure(step, tuple(dict.fromkeys(clauses)), message, differences)
    if not log:
        return fault
    moves = tuple(_last_moves(log))
    return evolve(fault, terms=log.terms, game=log.game, happened=tuple(happened), moves=moves)


def state_entries(value: Json, plugin: RecordPlugin) -> Object:
    """The fields of a reported state, still as JSON."""
    return fields(value, frozenset(plugin.fields), spare=STATE_NAMES)


def read_state(reported: Object, plugin: RecordPlugin, log: Log[Any]) -> dict[str, Any]:
    """Those fields, ready to compare. Null is read as empty."""
    return {
        name: get(reported, name, field.read, log)
        for name, field in plugin.fields.items()
        if name in reported
    }


def compare(
    plugin: RecordPlugin,
    log: Log[Any],
    step: int | None,
    found: dict[str, Any],
    refused: tuple[Any, Refusal] | None = None,
) -> Failure | None:
    """Hold a reported state against the log's game. `refused` is an action just turned down."""
    game = log.game
    expected = {name: plugin.fields[name].of(game) for name in found}
    wrong = [name for name in found if not is_same(found[name], expected[name])]
    if not wrong:
        return None
    if log.options.verdict_only:
        return Failure(step, (), "The state is wrong.", ())
    action = log.moves[-1].action if log.moves else None
    games = [log.start, *(move.game for move in log.moves)]
    mismatch = Mismatch(games, action, found, wrong, refused[0] if refused else None)
    clauses = plugin.diagnosis.blame_wrong_state(mismatch)
    differences = [
        Difference(name, *plugin.fields[name].tell(expected[name], found[name]))
        for name in sorted(wrong, key=lambda name: name == "legal")  # It follows from the others.
    ]
    if refused:
        template = 'The state is wrong after "{}" was refused, which must change nothing.'
        message = Phrase(template, refused[0])
        # The first clauses assume that a legal action went wrong, so they are a last resort here.
        lost = [
            plugin.diagnosis.clauses_that_allow(game, each)[0]
            for each in mismatch.missing_actions()[:1]
        ]
        clauses = [
            *plugin.diagnosis.blame_state_change_after_refusal(mismatch),
            refused[1].clause,
            *(lost or clauses),
        ]
        return evolve(failure(log, step, clauses, message, *differences), exceeds_rulings=True)
    message = Phrase(
        "The state is wrong {}.", Phrase("after {}", action) if action else "at the start"
    )
    return evolve(
        failure(log, step, clauses, message, *differences, happened=game.events),
        is_obscure=plugin.diagnosis.needs_experiments(mismatch),
        exceeds_rulings=plugin.diagnosis.contradicts_rulebook(mismatch),
    )
