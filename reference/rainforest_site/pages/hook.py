"""The MkDocs hook that adds generated files to the site.

It makes no page. It exists because a Markdown extension is given one page's text, and is not told
where the site goes.
"""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rainforest_site.pages.generated import generated_files


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the files, early enough for links to them to be checked."""
    for path, content in generated_files():
        if isinstance(content, Path):
            files.append(File.generated(config, path, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, path, content=content))
    return files
