"""Build the site with Zensical: `python -m tests.site.with_zensical FOLDER`.

Zensical runs no hooks. So it is given a copy of `docs/` with the generated files in it, and a copy
of `mkdocs.yml` with the invariants in it. The copy has no cache either, which would not notice a
change to the spec.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from rainforest_site.pages.hook import generated_files
from rainforest_site.pages.invariants import read_invariants
from rainforest_site.pages.search_index import write_search_index

ROOT = Path(__file__).parents[2]


def _copy_docs(into):
    shutil.copytree(ROOT / "docs", into)
    for name, content in generated_files().items():
        path = into / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _settings():
    """What to lay over `mkdocs.yml`. Mappings are merged with those that it has."""
    invariants = read_invariants(ROOT / "tests/machines/invariants")
    return {
        "INHERIT": str(ROOT / "mkdocs.yml"),
        "hooks": [],
        "theme": {"variant": "classic"},  # the look that our style sheets are written for
        "markdown_extensions": {"rainforest_site.pages": {"invariants": invariants}},
    }


def build(into):
    """Replace the folder with the site, if it builds. Returns Zensical's exit status."""
    with TemporaryDirectory() as scratch:
        config = Path(scratch, "mkdocs.yml")
        config.write_text(yaml.dump(_settings()), "utf-8")
        _copy_docs(config.with_name("docs"))
        command = [sys.executable, "-m", "zensical", "build", "--strict", "-f", config]
        status = subprocess.run(command, cwd=ROOT, check=False).returncode
        if status == 0:
            write_search_index(config.with_name("site"))
            shutil.rmtree(into, ignore_errors=True)
            shutil.move(config.with_name("site"), into)
        return status


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1])))
