"""The playground's Python: a `session` that runs in the browser, and the files that it needs."""

from collections.abc import Mapping
from pathlib import Path

__all__ = ["site_files"]


def site_files(cache: Path = Path(".cache")) -> Mapping[str, bytes | Path]:
    """The files for the site to host, by their path in it. Pyodide is kept in `cache`."""
    # The browser imports this package too, and should not wait for the build's tools.
    from rainforest_site.playground.hosting import hosted_files

    return hosted_files(cache.resolve())
