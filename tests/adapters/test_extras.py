"""The adapters' libraries are optional."""

import importlib
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("adapter", "library", "extra"),
    [("open_spiel", "pyspiel", "open-spiel"), ("pettingzoo", "pettingzoo", "pettingzoo")],
)
def test_a_missing_extra_says_what_to_install(monkeypatch, adapter, library, extra):
    name = f"rainforest.adapters.{adapter}"
    monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        importlib.import_module(name)


def test_the_engine_loads_none_of_them():
    code = "import sys, rainforest.adapters; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "rainforest.tropico._resampling" in loaded.split()
    assert not {"numpy", "pyspiel", "pettingzoo", "gymnasium"} & set(loaded.split())
