"""This module decides what `null` means in a reported state.

Go writes an empty list as null, and C# writes a field that was never filled in as null. Where the
rules give an empty value, both meanings are right. Where the rules give entries, null is wrong if
the engine reports that field elsewhere, and otherwise means that the engine does not report the
field. A final state does not count as "elsewhere", since an engine may give its scores only then.
A null for the result of a finished game always means that there is none.

A live engine sends whole states, so a field that it leaves out, as Go's `omitempty` does, counts as
null. A record may give any part of a state, so there a field that is left out says nothing.
"""

from collections.abc import Iterator
from copy import copy

from attrs import Factory, define, evolve

from rainforest._engine.game import AnyGame
from rainforest._io.values import Object, shown
from rainforest._records.failure import Failure, compare, read_state
from rainforest._records.log import Log
from rainforest._records.plugin import RecordPlugin
from rainforest._records.state_fields import RESULT_FIELDS, is_same
from rainforest_spec.wording import Phrase, listed


@define
class Nulls:
    """This remembers what one game has shown about an engine's use of null.

    Attributes:
        reported: The fields that the engine is known to report.
        is_live: True if the states come from a live engine, and not from a record.
        in_doubt: For each field that is not known to be reported, the step and the number of moves
            at which it was first null although the rules give entries.
    """

    reported: set[str] = Factory(set)
    is_live: bool = False
    in_doubt: dict[str, tuple[int | None, int]] = Factory(dict)

    def without_doubtful(
        self, state: Object, plugin: RecordPlugin, log: Log[AnyGame], step: int | None
    ) -> Object:
        """Return an engine's reported state without the null fields that may mean "not reported".

        A dropped null that would be wrong if it meant "empty" is remembered, so that it can still
        be blamed if the engine later shows that it does report that field.
        """
        if self.is_live and len(state) < len(plugin.fields):
            state = dict.fromkeys(self._left_out(state, plugin, log)) | state
        if None in state.values() and not _is_deliberate(state):
            state = dict(state)
            for name in [name for name, value in state.items() if value is None]:
                if name in self.reported or (name in RESULT_FIELDS and log.game.is_over):
                    continue
                del state[name]
                field = plugin.fields[name]
                if name not in self.in_doubt and not is_same(
                    field.read(None, log), field.of(log.game)
                ):
                    self.in_doubt[name] = step, len(log.moves)
        is_final = log.game.is_over or state.get("over") is True  # The engine may be wrong in that.
        if not is_final:
            self.reported.update(state)
        return state

    def _left_out(self, state: Object, plugin: RecordPlugin, log: Log[AnyGame]) -> Iterator[str]:
        """Yield the fields that a reply omitted, and that are therefore compared as empty.

        Two kinds are left out: a field that the engine may not report at all, and a field whose
        right value is zero, since some JSON libraries omit zeros.
        """
        for name, field in plugin.fields.items():
            is_relevant = name not in state and (name in self.reported or name not in self.in_doubt)
            if is_relevant and field.of(log.game) != 0:
                yield name

    def earlier_fault(self, plugin: RecordPlugin, log: Log[AnyGame]) -> Failure | None:
        """Return the failure for an earlier null field that now proves wrong, or else None.

        A null is excused as "not reported" until the engine shows that it does report that field.
        """
        for name, (step, moves) in self.in_doubt.items():
            if name in self.reported:
                then = copy(log)
                then.moves = log.moves[:moves]
                then.game = then.moves[-1].game if moves else log.start
                fault = compare(plugin, then, step, read_state({name: None}, plugin, then))
                return fault and explained(fault, {name: None}, self.is_live)
        return None


def _is_deliberate(state: Object) -> bool:
    """Return True if a reported state has only nulls, and no `over` field.

    Such nulls are taken to mean "this is empty", and not "this is not reported".
    """
    return "over" not in state and all(value is None for value in state.values())


def explained(fault: Failure, state: Object, is_live: bool) -> Failure:
    """Return the failure, with a note on any wrong field that may only have been left unset."""
    wrong = {
        each.subject: state[each.subject] for each in fault.differences if each.subject in state
    }
    if "over" in wrong:  # An engine that takes the game for over has good reason for its nulls.
        return fault
    nulls = [shown(name) for name, value in wrong.items() if value is None]
    if nulls and is_live:
        note = (
            f"Null or nothing for {listed(nulls)} says that there is none. Report an optional "
            "field in every state in which it is not empty, or in no state at all."
        )
    elif nulls:
        note = f"Null for {listed(nulls)} says that there is none; leave out what is not reported."
    elif list(wrong.values()) in ([0], [-1]):
        # A broken rule would most likely have shown in another field too.
        [(name, value)] = wrong.items()
        note = (
            f"If {value} for {shown(name)} is only a number that was not set, send null, "
            "by a type such as Go's *int."
        )
    else:
        return fault
    return evolve(fault, message=Phrase("{} {}", fault.message, note))
