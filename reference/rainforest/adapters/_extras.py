"""Saying what to install when an adapter's library is missing."""

from importlib.util import find_spec


def require_extra(extra: str, module: str) -> None:
    """Stop with advice unless the module that this extra installs is there."""
    if find_spec(module) is None:
        raise ModuleNotFoundError(
            f"This adapter needs the {extra} extra. In a checkout of Rainforest Rules, run: "
            f'pip install ".[{extra}]"',
            name=module,
        )
