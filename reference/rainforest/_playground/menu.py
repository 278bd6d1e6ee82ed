"""All that the page's forms offer, so that the page itself knows no rule."""

import inspect

from rainforest._core.kit import Kit
from rainforest._core.log import QUIRKS
from rainforest._core.values import Object
from rainforest._games import GAMES
from rainforest._playground.score_pad import MOST
from rainforest.costa_rica._pictures.drawings import ANIMALS
from rainforest_spec.costa_rica.tiles import SPECIES

_USUAL_BOT = {"costa-rica": "careful", "tropico": "forgetful"}
_RULINGS_THAT_SCORE = {"score_cap", "two_color_tiebreak", "empty_pile"}


def _game(kit: Kit) -> Object:
    return {
        "name": kit.name,
        "title": kit.title,
        "players": list(kit.engine.player_counts),
        "two_colors": kit.engine.variants.get("two_colors"),
        "bots": {name: inspect.getdoc(bot) for name, bot in kit.engine.bots.items()},
        "usual_bot": _USUAL_BOT[kit.name],
        "quirks": {name: QUIRKS[name] for name in kit.logs.quirks},
        "rulings": [
            {
                "name": name,
                "question": ruling.question,
                "readings": dict(ruling.readings),
                "scores": name in _RULINGS_THAT_SCORE,
            }
            for name, ruling in kit.rulings.items()
        ],
    }


def menu() -> Object:
    """The games with their choices, and what a score pad asks for."""
    return {
        "games": [_game(kit) for kit in GAMES.values()],
        "species": {name: ANIMALS[name] for name in SPECIES},
        "most": MOST,
    }
