"""This module compares a reported state with the rules, and builds the `Failure` to report."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from attrs import Factory, evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._engine.rulings import Readings, clause_of
from rainforest._engine.terms import Terms
from rainforest._io.safe_output import plain
from rainforest._io.values import Json, Object, fields, get
from rainforest._records.diagnosis import Mismatch, try_diagnosis
from rainforest._records.log import STATE_NAMES, Log
from rainforest._records.plugin import RecordPlugin
from rainforest._records.state_fields import is_same
from rainforest_spec.clause import CLAUSES, Clause, Refusal, Status
from rainforest_spec.wording import Phrase, Wording

_OURS = (Status.RULING, Status.STAND_IN)
_MOVES_SHOWN = 6
_CLAUSES_SHOWN = 4


def is_ours(clause: str) -> bool:
    """Return True if this project made up the clause to fill a gap in the published rulebook."""
    return CLAUSES[clause].status in _OURS


@frozen
class Difference:
    """This says what the rules give for one field, action or setup, and what was found instead."""

    subject: str
    expected: Wording
    found: Wording


class RefusedAction(NamedTuple):
    """An action that an engine rightly refused, and why the rules forbid the action."""

    action: AnyAction
    why: Refusal


class Evidence(IntEnum):
    """This ranks how well a failure shows its cause, best first. A report shows the best one."""

    SHRUNK = 0  # the game was shrunk to the shortest that fails
    ON_POINT = 1  # the case is a vector about that cause
    EXAMINED = 2  # experiments on the game found the cause
    DIRECT = 3  # the failure by itself points to its first clause
    INDIRECT = 4  # the run's other failures chose its first clause


@frozen
class Failure:
    """A `Failure` describes a broken rule. A report turns each `Wording` into text with `say`.

    Attributes:
        step: An index into the steps, or None before the first step.
        clauses: The ids of the clauses that may be broken, the likeliest first.
        game: The game as the rules have it at that moment.
        happened: The events that the step causes, by the rules.
        moves: The last few actions that led here.
        is_obscure: Whether the wrong state has many possible causes, so that `clauses` is a guess.
        exceeds_rulings: Whether the state is wrong however the rulebook's open points are decided.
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
        """Render a message as one printable line, using the log's names for players and cells."""
        return plain(self.terms.say(wording))

    def led_by(self, *clauses: str) -> "Failure":
        """Return a copy of this failure with these clauses first in its list of suspects."""
        return evolve(self, clauses=tuple(dict.fromkeys((*clauses, *self.clauses))))

    def as_ruling(self, change: Readings) -> "Failure":
        """Return a copy of this failure that cites first the clauses of the rulings in `change`.

        `change` maps rulings to the other readings under which the game would pass.
        """
        return evolve(self.led_by(*(clause_of(name).id for name in change)), exceeds_rulings=False)

    @property
    def clause(self) -> Clause:
        """Return the clause most likely to be broken, as it reads under the game's readings."""
        return CLAUSES[self.clauses[0]].under(self.game.rulings if self.game else {})

    @property
    def breaks(self) -> str:
        """Return "ruling" if only this project's own decisions are broken, else "rulebook".

        Those decisions fill the gaps that the published rulebook leaves.
        """
        return "ruling" if self.clause.status in _OURS and not self.exceeds_rulings else "rulebook"

    @property
    def verdict(self) -> str:
        """Return what is broken as the end of a sentence, such as "breaks the rulebook"."""
        if self.breaks == "ruling":
            return "differs from our ruling"
        return "may break the rulebook" if self.clause.status in _OURS else "breaks the rulebook"

    @property
    def likeliest(self) -> tuple[str, ...]:
        """Return the ids of the few likeliest clauses, which are all that a text report shows."""
        return self.clauses[:_CLAUSES_SHOWN]


def _last_moves(log: Log[AnyGame]) -> Iterator[Wording]:
    """Yield a line for each of the last few moves of a log."""
    if len(log.moves) > _MOVES_SHOWN:
        yield "..."
    for move in log.moves[-_MOVES_SHOWN:]:
        yield Phrase("{}: {}{}", move.step, move.action, " (inferred)" if move.inferred else "")


def failure(
    log: Log[AnyGame] | None,
    step: int | None,
    clauses: Iterable[str],
    message: Wording,
    *differences: Difference,
    happened: Iterable[Wording] = (),
) -> Failure:
    """Return a `Failure`, the report of a rule that was broken at this step.

    `clauses` are the ids of the rules that may be broken, the likeliest first. If there is a log,
    the report also holds its game, its last moves, and its own names for players, cells and words.
    """
    fault = Failure(step, tuple(dict.fromkeys(clauses)), message, differences)
    if not log:
        return fault
    moves = tuple(_last_moves(log))
    return evolve(fault, terms=log.terms, game=log.game, happened=tuple(happened), moves=moves)


def state_entries(value: Json, plugin: RecordPlugin) -> Object:
    """Check the field names of an engine's reported state, and return it as a JSON object.

    Raise `BadInput` if it has a field that the game's states do not have.
    """
    return fields(value, frozenset(plugin.fields), spare=STATE_NAMES)


def read_state(reported: Object, plugin: RecordPlugin, log: Log[AnyGame]) -> dict[str, Any]:
    """Parse an engine's reported state, and return its values by field name. Null means empty."""
    return {
        name: get(reported, name, field.read, log)
        for name, field in plugin.fields.items()
        if name in reported
    }


def compare(
    plugin: RecordPlugin,
    log: Log[AnyGame],
    step: int | None,
    found: dict[str, Any],
    refused: RefusedAction | None = None,
) -> Failure | None:
    """Compare an engine's state, `found`, with the reference's. Return a failure, or None if equal.

    `refused` is the action that the engine has just rightly refused, with the reason.
    """
    game = log.game
    expected = {name: plugin.fields[name].of(game) for name in found}
    wrong = [name for name in found if not is_same(found[name], expected[name])]
    if not wrong:
        return None
    if log.options.verdict_only:
        return Failure(step, (), "The state is wrong.", ())
    action = log.moves[-1].action if log.moves else None
    mismatch = Mismatch(log.positions, action, found, wrong)
    diagnosis = plugin.diagnosis
    clauses = try_diagnosis(diagnosis.blame_wrong_state, mismatch)
    clauses = clauses or diagnosis.clauses_behind_last_action(game)
    differences = [
        Difference(name, *plugin.fields[name].describe(expected[name], found[name]))
        for name in sorted(wrong, key=lambda name: name == "legal")  # It follows from the others.
    ]
    if refused:
        template = 'The state is wrong after "{}" was refused, which must change nothing.'
        message = Phrase(template, refused.action)
        # The first clauses assume that a legal action went wrong, so they are a last resort here.
        lost = next(iter(expected["legal"] - found["legal"]), None) if "legal" in wrong else None
        blame = partial(diagnosis.blame_state_change_after_refusal, refused=refused.action)
        clauses = [
            *(try_diagnosis(blame, mismatch) or ()),
            refused.why.clause,
            *(diagnosis.clauses_that_allow(game, lost)[:1] if lost else clauses),
        ]
        return evolve(failure(log, step, clauses, message, *differences), exceeds_rulings=True)
    message = Phrase(
        "The state is wrong {}.", Phrase("after {}", action) if action else "at the start"
    )
    return evolve(
        failure(log, step, clauses, message, *differences, happened=game.events),
        is_obscure=bool(try_diagnosis(diagnosis.needs_experiments, mismatch)),
        exceeds_rulings=bool(try_diagnosis(diagnosis.contradicts_rulebook, mismatch)),
    )
