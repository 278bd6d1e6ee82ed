"""Every planted mistake that the suite and its diagnosis were tuned on.

The mistakes are in `planted/`, one file for each kind. A new file there is found by itself.
"""

from importlib import import_module
from pathlib import Path

from tests.mistakes.mistake import Mistake, mistakes_in

MISTAKES: list[Mistake] = [
    mistake
    for path in sorted(Path(__file__).with_name("planted").glob("*.py"))
    for mistake in mistakes_in(vars(import_module(f"tests.mistakes.planted.{path.stem}")))
]
