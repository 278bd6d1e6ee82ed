"""Telling the logs in a folder from its other files."""

import os
import re
from pathlib import Path

from attrs import Factory, frozen

# After the suffix may come .gz, and the number or date that rotation adds, in either order.
_LOG_NAME = re.compile(r"\.(json|jsonl|ndjson)(?:\.gz|[-._][0-9][-._:0-9tz]*?)?(?:\.gz|\.[0-9]+)?$")


def kind_of_log(name: str) -> str:
    """What a file's name says that it holds: json, jsonl or ndjson; or else nothing."""
    found = _LOG_NAME.search(name.lower())
    return found[1] if found else ""


@frozen
class Contents:
    """What is in a folder, at any depth and in order."""

    logs: list[str] = Factory(list)
    passed_over: list[str] = Factory(list)
    unreadable: list[OSError] = Factory(list)


def _is_log(path: Path) -> bool:
    # A pipe would be waited on for ever. A broken link is kept, to be reported as unreadable.
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    return bool(kind_of_log(path.name)) and not path.name.startswith(".") and not is_special


def contents(folder: str) -> Contents:
    """Links are followed, but no folder is entered twice. Hidden names are passed over."""
    found, entered = Contents(), set()
    for root, folders, files in os.walk(folder, onerror=found.unreadable.append, followlinks=True):
        if (real := os.path.realpath(root)) in entered:
            folders.clear()
            continue
        entered.add(real)
        for path in (Path(root, name) for name in sorted(files)):
            (found.logs if _is_log(path) else found.passed_over).append(str(path))
        hidden = {name for name in folders if name.startswith(".")}
        found.passed_over.extend(f"{Path(root, name)}{os.sep}" for name in sorted(hidden))
        folders[:] = sorted(set(folders) - hidden)
    return found
