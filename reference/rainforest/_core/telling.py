"""What is typed into the playground, and the sentences that it shows with their clauses."""

from collections.abc import Iterable, Sequence

from rainforest._core.errors import BadInput
from rainforest._core.terms import Terms, read_players
from rainforest._core.values import Json, Object, each, integer, shown, text
from rainforest_spec.clause import CLAUSES, Event

_LONGEST_NAME = 40
LARGEST_COUNT = 99


def terms_for(names: Json, defaults: Sequence[str] = ()) -> Terms:
    """The players' names. A blank one gets its default, or else its seat."""
    given = [name.strip() for name in each(names, text)]
    if any(len(name) > _LONGEST_NAME for name in given):
        raise BadInput(f"a name can have at most {_LONGEST_NAME} characters")
    defaults = defaults or [f"Player {seat}" for seat in range(len(given))]
    filled = [name or default for name, default in zip(given, defaults, strict=True)]
    return Terms(names=read_players(filled)[1])


def read_count(value: Json, what: str) -> int:
    """A box of the score pad."""
    if not isinstance(value, int | float) or value not in range(LARGEST_COUNT + 1):
        raise BadInput(
            f"expected a whole number from 0 to {LARGEST_COUNT}, found {shown(value)}", place=what
        )
    return integer(value)


def line(words: str, clause: str) -> Object:
    """A sentence, with the clause behind it."""
    cited = CLAUSES[clause]
    rule = cited.rule.replace("`", "")
    return {"text": words, "clause": clause, "rule": rule, "status": cited.status.value}


def told(events: Iterable[Event], terms: Terms) -> list[Object]:
    """A line for each event."""
    return [line(terms.say(event), event.clause) for event in events]
