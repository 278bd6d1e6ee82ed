"""The MkDocs hook that hands the invariants to the site. It reads them without running them."""

import ast
from pathlib import Path

from rainforest_site.pages.invariants import Invariant


def _in_file(path):
    source = path.read_text("utf-8")
    lines = source.split("\n")
    for node in ast.parse(source).body:
        match node:
            case ast.FunctionDef(decorator_list=[ast.Call(func=ast.Name("guards"), args=ids), *_]):
                if not (text := ast.get_docstring(node)):
                    raise ValueError(f"{path}: {node.name} does not say in words what it checks")
                code = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                yield Invariant(node.name, text, tuple(map(ast.literal_eval, ids)), code)


def read_invariants(folder):
    """Those of every `*_invariants.py` in a folder."""
    found = [each for path in sorted(folder.glob("*_invariants.py")) for each in _in_file(path)]
    if not found:
        raise ValueError(f"there are no invariants in {folder}")
    return found


def on_config(config):
    invariants = read_invariants(Path(__file__).parent)
    config.mdx_configs["rainforest_site.pages"] = {"invariants": invariants}
