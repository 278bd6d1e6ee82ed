"""The playground's sentences use players' words, not numbers or option names."""

import re
from random import Random

import pytest

from rainforest._engine.drawing import shorten_names
from rainforest._games import GAMES
from tests.playground.client import Client

NUMBERED = re.compile(r"(?i)\b(player|colour|color|seat|bot) \d|\bas \d|\w=\w|[a-z]_[a-z]")
CELL = re.compile(r"\[-?\d+, -?\d+\]")
SHOWN = {"prompt", "news", "history", "buttons", "breakdown", "refusal"}
WORDED = {"text", "rule", "label", "head", "lines"}


def sentences(value):
    if isinstance(value, dict):
        return sentences([value[key] for key in value.keys() & (SHOWN | WORDED)])
    if isinstance(value, list):
        return [text for each in value for text in sentences(each)]
    return [value]


def all_that_is_read(client, game, bots, options):
    """The words of a whole game, in which the people also try what they may not."""
    rng, read = Random(0), set()
    for screen in client.play_out(client.start(game, bots, **options), rng):
        read.update(sentences(screen), re.findall(r">([^<>{]+)</(?:text|desc)>", screen["picture"]))
        wrong = [each["choice"] for each in screen["buttons"] if not each["legal"]]
        wrong += [each["choice"] for each in screen.get("other_buttons", [])[:1]]
        unmarked = sorted(screen.get("cells", {}).keys() - screen.get("marked", ()))
        tiles = [cell for cell in unmarked if not screen["cells"][cell].startswith("group")]
        if tiles and not (screen["over"] or screen.get("asks_for_group")):
            wrong.append({"type": "reveal", "at": list(map(int, rng.choice(tiles).split(",")))})
        if wrong:
            read.update(sentences(client.click(rng.choice(wrong))["refusal"]))
    return read


@pytest.mark.parametrize(
    ("game", "bots", "options", "reading"),
    [
        ("costa-rica", ["", "", "dead-ender"], {}, -1),
        ("costa-rica", ["", ""], {"two_colors": True}, 0),
        ("tropico", ["", "", "random"], {}, -1),
    ],
)
def test_no_number_stands_for_a_player_a_colour_or_a_tile(game, bots, options, reading):
    rulings = {
        name: list(each.readings)[reading] for name, each in GAMES[game].rules.rulings.items()
    }
    read = all_that_is_read(Client(), game, bots, options | {"rulings": rulings})
    assert len(read) > 50
    assert [text for text in read if NUMBERED.search(text) or CELL.search(text)] == []


def test_coordinates_are_named_when_they_are_shown():
    client = Client()
    client.start("costa-rica", ["", ""])
    assert ">4,0<" not in client.point(4, 0)["picture"]
    client.ask("coordinates", wanted=True)
    screen = client.ask("screen")
    assert ">3,0<" in screen["picture"]
    assert "[4, 0]" in screen["news"][-1]


@pytest.mark.parametrize(
    "names",
    [
        ("Grandmother Josephine the Elder", "Grandmother Josephine the Younger", "Bo"),
        ("W" * 39 + "1", "W" * 39 + "2", "W" * 20 + "X" + "W" * 18 + "1"),
        ("Alexandra Montgomery", "Alexandra Montgomery-Smith"),
        ("山田太郎山田太郎山田太郎一", "山田太郎山田太郎山田太郎二"),
    ],
)
def test_long_names_are_cut_and_stay_apart(names):
    cut = shorten_names(names, 14, 88)
    assert len(set(cut)) == len(names)
    assert max(map(len, cut)) < 20
