"""What a mistake is, and how a subclass of a game becomes one."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Mistake:
    """One way to get a game wrong.

    Attributes:
        clause: The id of the clause whose text it most directly contradicts.
        also: Other clauses that say the same thing in so many words.
        ruling: Whether that clause is our ruling, and so not the rulebook's.
        view: Whether it shows only in what players are sent.
        code: The game with the mistake in it.
    """

    name: str
    game: str
    description: str
    clause: str
    also: tuple[str, ...] = ()
    ruling: bool = False
    view: bool = False
    code: type | None = field(default=None, repr=False, compare=False)


def breaks(clause, *also, ruling=False):
    """Turn a subclass of a game into a Mistake, named after it and described by its docstring."""

    def describe(code):
        words = re.sub(r"(?<!^)(?=[A-Z])", "-", code.__name__).lower()
        return Mistake(
            name=f"{code.name}.{words}",
            game=code.name,
            description=" ".join(code.__doc__.split()),
            clause=f"{code.name}.{clause}",
            also=tuple(f"{code.name}.{other}" for other in also),
            ruling=ruling,
            view=clause.startswith("view."),
            code=code,
        )

    return describe


def mistakes_in(namespace):
    """Return the mistakes among a module's names, in the order written."""
    return [value for value in namespace.values() if isinstance(value, Mistake)]
