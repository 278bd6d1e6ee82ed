"""The files of the site that are not in `docs/`, whichever program builds it."""

from collections.abc import Iterator
from pathlib import Path

from rainforest._replay_page import STEPPER_FILES
from rainforest_site.pages.downloads import download_files
from rainforest_site.pages.examples import game_files
from rainforest_site.pages.search import search_files
from rainforest_site.playground import site_files


def generated_files() -> Iterator[tuple[str, bytes | Path]]:
    """Each file's path in the site, and its content or a file that holds it."""
    for name, text in STEPPER_FILES.items():
        yield f"assets/{name}", text.encode()
    yield from game_files()
    yield from download_files()
    yield from search_files(Path("docs"))  # a builder is run at the top of the project
    yield from site_files().items()
