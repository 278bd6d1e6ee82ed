"""The MkDocs hook that adds the generated files which are not pages.

A Markdown extension cannot add them, because it is given only the text of one page.
"""

from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rainforest._replay_page import STEPPER_FILES
from rainforest_site.pages.downloads import download_files
from rainforest_site.pages.examples import example_files
from rainforest_site.pages.search_index import write_search_index
from rainforest_site.playground import site_files


def generated_files() -> Iterator[tuple[str, bytes | Path]]:
    """Yield each generated file's path in the site, with its content or a file that holds it."""
    for name, text in STEPPER_FILES.items():
        yield f"assets/{name}", text.encode()
    yield from example_files()
    yield from download_files()
    yield from site_files().items()


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the generated files, early enough for MkDocs to check the links to them."""
    for path, content in generated_files():
        if isinstance(content, Path):
            files.append(File.generated(config, path, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, path, content=content))
    return files


def on_post_build(config: MkDocsConfig) -> None:
    """Add the search index, which is made from the finished pages."""
    write_search_index(Path(config.site_dir))
