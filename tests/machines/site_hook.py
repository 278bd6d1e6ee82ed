"""The MkDocs hook that hands the state machines' invariants to the site's builder."""

from pathlib import Path

from rainforest_site.pages.invariants import read_invariants

FOLDER = Path(__file__).parent / "invariants"


def on_config(config):
    config.mdx_configs["rainforest_site.pages"] = {"invariants": read_invariants(FOLDER)}
