"""Ajv accepts the schemas in strict mode, and TypeScript generated from them catches mistakes."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rainforest import costa_rica, tropico
from rainforest_site.pages.schemas import SCHEMAS, assembled
from tests.engine.games import one_event_of_each_class, played
from tests.support.records import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("npm"), reason="Node and npm are not installed"),
]

HERE = Path(__file__).parent
PACKAGES = {"ajv": "8.21.0", "json-schema-to-typescript": "16.0.0", "typescript": "7.1.2"}
TOOLS = ROOT / ".cache" / "typescript"


def run(*command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def install_tools():
    manifest, wanted = TOOLS / "installed.json", json.dumps(PACKAGES)
    if not (manifest.exists() and manifest.read_text() == wanted):
        TOOLS.mkdir(parents=True, exist_ok=True)
        pins = [f"{name}@{version}" for name, version in PACKAGES.items()]
        flags = ["--prefix", ".", "--no-package-lock", "--no-audit", "--no-fund"]
        done = run(shutil.which("npm"), "install", *flags, *pins, folder=TOOLS)
        assert done.returncode == 0, done.stderr
        manifest.write_text(wanted)


def real_documents():
    """Yield each schema's name with documents that the engine really writes."""
    for module in (costa_rica, tropico):
        game = played(module, 1)[9]
        record, action = game.to_record(), module.to_json(game.actions[-1])
        yield "record", [record, game.to_position()]
        yield "request", [{"cmd": "new", "game": record["game"], "setup": record["setup"]}]
        yield "request", [{"cmd": "act", "action": action}]
        yield "view", [module.to_json(game.view(0))]
        yield "event", list(map(module.to_json, one_event_of_each_class(module)))
        yield "action", [action]


def test_generated_types_compile_and_reject_only_the_wrong_lines(tmp_path):
    install_tools()
    for name in SCHEMAS:
        (tmp_path / f"{name}.schema.json").write_text(json.dumps(assembled(name)))
    generated = run("node", HERE / "generate.cjs", TOOLS, *SCHEMAS, folder=tmp_path)
    assert (generated.returncode, generated.stdout, generated.stderr) == (0, "", "")

    client = (HERE / "client.ts").read_text()
    for number, (name, documents) in enumerate(real_documents()):
        client += f"const real{number}: Rainforest{name.title()}[] = {json.dumps(documents)};\n"
    (tmp_path / "client.ts").write_text(client)
    tsc = TOOLS / "node_modules/typescript/bin/tsc"
    said = run("node", tsc, "--strict", "--noEmit", "client.ts", folder=tmp_path).stdout
    wrong = [at for at, line in enumerate(client.splitlines(), 1) if line.endswith("// wrong")]
    assert wrong
    assert re.findall(r"^(\S+)\((\d+),\d+\): error", said, re.MULTILINE) == [
        ("client.ts", str(line)) for line in wrong
    ], said
