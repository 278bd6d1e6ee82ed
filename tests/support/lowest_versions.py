"""Print constraints.txt with each of the wheel's own libraries at the lowest version allowed."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]

project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
pins = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if "==" in line]
versions = dict(pin.split("==") for pin in pins)
versions |= dict(library.split(">=") for library in project["dependencies"])
for name, version in versions.items():
    print(f"{name}=={version}")
