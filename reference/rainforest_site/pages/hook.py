"""The MkDocs hook that adds the generated files which are not pages.

A Markdown extension cannot add them, because it is given only the text of one page.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rainforest._replay_page import STEPPER_FILES
from rainforest._vectors import directed_vectors
from rainforest_site.pages.downloads import download_files
from rainforest_site.pages.examples import example_script
from rainforest_site.pages.search_index import write_search_index
from rainforest_site.playground.runtime import site_files


@cache
def _examples_and_downloads() -> dict[str, bytes]:
    """Return, by path in the site, the script of each example game and each file to download.

    They are slow to make, so they are made on every core, and only once under `mkdocs serve`.
    """
    ids = [vector.id for vector in directed_vectors()]
    with ProcessPoolExecutor() as pool:
        downloads = pool.submit(download_files)
        scripts = zip(ids, pool.map(example_script, ids, chunksize=16), strict=True)
        return {f"assets/games/{id}.js": text.encode() for id, text in scripts} | downloads.result()


def generated_files() -> dict[str, bytes]:
    """Return the content of each generated file, by its path in the site."""
    stepper = {f"assets/{name}": text.encode() for name, text in STEPPER_FILES.items()}
    return {**stepper, **_examples_and_downloads(), **site_files()}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the generated files to MkDocs's `files`, so links to them are checked. Return it."""
    for path, content in generated_files().items():
        files.append(File.generated(config, path, content=content))
    return files


def on_post_build(config: MkDocsConfig) -> None:
    """Add the search index, which is made from the finished pages."""
    write_search_index(Path(config.site_dir))
