"""What is typed into the playground, and the sentences that it shows with their clauses."""

from collections.abc import Iterable, Sequence

from rainforest._engine.terms import PlayersFormatter, Terms
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, integer, shown
from rainforest_spec.clause import CLAUSES, Event

LARGEST_COUNT = 99


class BadBox(BadInput):
    """What was typed cannot be used. `box` is the name of its field on the page."""

    def __init__(self, cause: str, box: str, place: str = "") -> None:
        super().__init__(cause, place=place)
        self.box = box


def formatter_of(usual: PlayersFormatter, names: Sequence[str]) -> PlayersFormatter:
    """A game's formatter with the players' names. A blank one keeps its seat's own."""
    given = [name.strip() for name in names]
    formatter = usual.named(given)
    for seat, name in enumerate(formatter.names):
        if (first := formatter.names.index(name)) != seat:
            typed = seat if given[seat] else first
            raise BadBox(f"two players are called {shown(name)}", f"name-{typed}")
    return formatter


def read_count(value: Json, box: str, what: str) -> int:
    """A box of the score pad, which a person knows as `what`."""
    if not isinstance(value, int | float) or value not in range(LARGEST_COUNT + 1):
        cause = f"expected a whole number from 0 to {LARGEST_COUNT}, found {shown(value)}"
        raise BadBox(cause, box, place=what)
    return integer(value)


def line(words: str, clause: str) -> Object:
    """A sentence, with the clause behind it."""
    cited = CLAUSES[clause]
    rule = cited.rule.replace("`", "")
    return {"text": words, "clause": clause, "rule": rule, "status": cited.status.value}


def told(events: Iterable[Event], terms: Terms) -> list[Object]:
    """A line for each event."""
    return [line(terms.say(event), event.clause) for event in events]
