"""The names of the fields that any game has, since an engine of two games may have one struct.

Each game adds its own. In the other's actions, setups and states they are then allowed, if blank.
"""

from collections.abc import Iterable

ACTION_NAMES: set[str] = set()
SETUP_NAMES: set[str] = set()
STATE_NAMES: set[str] = set()


def shared(register: set[str], names: Iterable[str]) -> frozenset[str]:
    """A game's own names, once they are in the register."""
    own = frozenset(names)
    register.update(own)
    return own
