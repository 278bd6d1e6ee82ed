"""The playground's Python: a `session` that runs in the browser, and the files that it needs."""

from pathlib import Path

__all__ = ["site_files"]


def site_files(cache: Path = Path(".cache")) -> dict[str, bytes]:
    """Return the files that the playground's worker loads, by their path in the site."""
    # The browser imports this package too, and should not wait for the build's tools.
    from rainforest_site.playground import runtime

    return runtime.site_files(cache)
