"""Reading the players' words and questions that are kept with the spec."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from rainforest._engine.rulings import clauses_in
from rainforest._games import GAMES
from rainforest._plugin import GamePlugin
from rainforest._search.language import Language
from rainforest_spec.clause import Clause


def _read(path: Traversable) -> dict[str, str]:
    return tomllib.loads(path.read_text("utf-8"))


def _asked(plugin: GamePlugin, name: str) -> dict[str, str]:
    return _read(plugin.rules.spec_folder() / "asked" / f"{name}.toml")


def language() -> Language:
    """The words of every game."""
    common = _read(files("rainforest_spec") / "words.toml")
    lists = [common, *(_asked(plugin, "words") for plugin in GAMES.values())]
    alike = [line.split(", ") for each in lists for line in each["alike"].splitlines()]
    return Language.of(common["ignored"].split(), common["weak"].split(), alike)


def questions(plugin: GamePlugin) -> Iterator[tuple[Clause, list[str]]]:
    """Each clause in reading order, with what players ask about it."""
    for topic in plugin.rules.topics:
        name = topic.__name__.rpartition(".")[2]
        asked = {f"{plugin.rules.name}.{id}": text for id, text in _asked(plugin, name).items()}
        for clause in clauses_in(topic):
            yield clause, asked.pop(clause.id, "").splitlines()
        if asked:
            raise ValueError(f"asked/{name}.toml has {', '.join(asked)}, but {name}.py does not")
