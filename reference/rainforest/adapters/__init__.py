"""Both games for other libraries: import `open_spiel` or `pettingzoo` from this package."""

from collections.abc import Iterator
from contextlib import contextmanager

__all__: list[str] = []


@contextmanager
def _needing_extra(extra: str) -> Iterator[None]:
    """Wrap imports, so that a `ModuleNotFoundError` says which pip extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This adapter needs the {extra} extra. In a checkout of Rainforest Rules, run: "
            f'pip install ".[{extra}]"',
            name=error.name,
        ) from error
