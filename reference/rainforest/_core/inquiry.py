"""Asking an engine more than it reported, by games that are made up to tell two causes apart."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from rainforest._core.game import AnyGame
from rainforest_spec.wording import Wording

Reported = Mapping[str, Any]
"""The fields of an engine's state, each as its `Field` reads it."""


class Inconclusive(Exception):
    """The engine did not play along, so the experiment shows nothing."""


class Examinee(Protocol):
    """A live engine. It is sent only actions that are legal, by the rules or by its own list."""

    def play(self, start: AnyGame, actions: Iterable[Any]) -> Reported:
        """Its state after these actions of a new game."""

    def go_on(self, actions: Iterable[Any]) -> Reported:
        """Its state after these further actions."""


class Finding(NamedTuple):
    """The clauses that experiments point to, the likeliest first, and what they showed."""

    clauses: Sequence[str]
    account: Wording = ""
