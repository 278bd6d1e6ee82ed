"""The MkDocs hook that adds generated files to the site.

It makes no page. It exists because a Markdown extension is given one page's text, and is not told
where the site goes.
"""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rainforest._pages.downloads import download_files
from rainforest._pages.examples import game_files
from rainforest._playground import site_files
from rainforest._replay_page import STEPPER_FILES


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the files, early enough for links to them to be checked."""
    stepper = [(f"assets/{name}", text.encode()) for name, text in STEPPER_FILES.items()]
    for path, content in [*stepper, *game_files(), *download_files(), *site_files().items()]:
        if isinstance(content, Path):
            files.append(File.generated(config, path, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, path, content=content))
    return files
