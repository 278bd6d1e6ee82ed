"""Builds the files that the site offers for download: the wheel, the vectors and the schemas."""

import io
import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hatchling.builders.wheel import WheelBuilder

from rainforest._io.values import Object
from rainforest.conformance._export import exported
from rainforest_site.pages.markup import bullets
from rainforest_site.pages.schemas import SCHEMAS, assembled


def _wheel_name() -> str:
    return f"rainforest_rules-{version('rainforest-rules')}-py3-none-any.whl"


def _wheel() -> bytes:
    """Build the project's wheel, and return its bytes."""
    project = WheelBuilder(str(Path.cwd()))  # a builder is run at the top of the project
    with TemporaryDirectory() as folder:
        (built,) = project.build(directory=folder, versions=["standard"])
        return Path(built).read_bytes()


def _schemas() -> dict[str, Object]:
    return {f"{name}.schema.json": assembled(name) for name in SCHEMAS}


def _vectors_zip() -> bytes:
    """Return a zip file with every exported vector as JSON."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for id, make in exported({}).items():
            entry = ZipInfo(f"vectors/{id}.json")  # undated, so every build gives the same
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, json.dumps(make()) + "\n", ZIP_DEFLATED)
    return packed.getvalue()


def download_files() -> dict[str, bytes]:
    """Return the content of each download, by its path in the site."""
    files = {f"downloads/{_wheel_name()}": _wheel(), "downloads/vectors.zip": _vectors_zip()}
    for name, schema in _schemas().items():
        files[f"downloads/schemas/{name}"] = json.dumps(schema, indent=2).encode() + b"\n"
    return files


def downloads() -> str:
    """Return a Markdown list of links to the downloads."""
    vectors = f"all {len(exported({}))} vectors under the default readings, one record a file"
    return bullets(
        [
            f"[{_wheel_name()}](/downloads/{_wheel_name()}): the `rainforest` command and package",
            f"[vectors.zip](/downloads/vectors.zip): {vectors}",
            *(
                f"[{name}](/downloads/schemas/{name}): {schema['description']}"
                for name, schema in _schemas().items()
            ),
        ]
    )
