"""Null in a state, which is Go's empty list and also C#'s field that was never filled in.

Where the rules have nothing, both meanings are right. Where they have entries, null is wrong if the
engine reports that field elsewhere, and otherwise says that it does not report it. A final state
shows nothing either way, since an engine may well give its scores only then.
"""

from copy import copy
from typing import Any

from attrs import Factory, define, evolve

from rainforest._core.kit import Kit
from rainforest._core.log import Log
from rainforest._core.state_fields import is_same
from rainforest._core.values import Object, shown
from rainforest._records.failure import Failure, compare, read_state
from rainforest_spec.wording import Phrase, listed


@define
class Nulls:
    """What one game has shown of an engine's nulls.

    Attributes:
        reported: The fields that it is known to report.
        seen: The fields that it has sent as null.
        in_doubt: For a field not known to be reported, the step and the number of moves at which
            it was first null though the rules have entries.
    """

    reported: set[str] = Factory(set)
    seen: set[str] = Factory(set)
    in_doubt: dict[str, tuple[int | None, int]] = Factory(dict)

    def sift(self, state: Object, kit: Kit, log: Log[Any], step: int | None) -> Object:
        """A state without the nulls that may mean "not reported", of which a note is kept."""
        if None in state.values() and not _is_deliberate(state):
            state = dict(state)
            for name in [name for name, value in state.items() if value is None]:
                self.seen.add(name)
                # Whoever gives the final scores is taken to say who has won.
                if name in self.reported or (name == "winners" and _has_final_scores(state, log)):
                    continue
                del state[name]
                field = kit.logs.fields[name]
                if name not in self.in_doubt and not is_same(
                    field.read(None, log), field.of(log.game)
                ):
                    self.in_doubt[name] = step, len(log.moves)
        if not self.reported.issuperset(state) and not log.game.is_over:
            self.reported.update(state)
        return state

    def earlier_fault(self, kit: Kit, log: Log[Any]) -> Failure | None:
        """The first null that turns out to be wrong, now that its field has been reported."""
        for name, (step, moves) in self.in_doubt.items():
            if name in self.reported:
                then = copy(log)
                then.moves = log.moves[:moves]
                then.game = then.moves[-1].game if moves else log.start
                fault = compare(kit, then, step, read_state({name: None}, kit, then))
                return fault and explained(fault, {name: None})
        return None


def _is_deliberate(state: Object) -> bool:
    """A struct would have `over`, or something set. A state with neither is there for its nulls."""
    return "over" not in state and all(value is None for value in state.values())


def _has_final_scores(state: Object, log: Log[Any]) -> bool:
    return state.get("scores") is not None and log.game.is_over


def explained(fault: Failure, state: Object) -> Failure:
    """The failure, with a word on any of its wrong fields that may only have been left unset."""
    wrong = {
        each.subject: state[each.subject] for each in fault.differences if each.subject in state
    }
    if "over" in wrong:  # An engine that takes the game for over has good reason for its nulls.
        return fault
    nulls = [shown(name) for name, value in wrong.items() if value is None]
    if nulls:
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
