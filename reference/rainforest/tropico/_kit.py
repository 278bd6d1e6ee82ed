"""Tropico, as the records, the test runner and the commands see it."""

from rainforest._core.kit import Kit
from rainforest.tropico._blame import blame, permits
from rainforest.tropico._bots import BOTS
from rainforest.tropico._components import COMPONENTS
from rainforest.tropico._dealing import RULINGS, new_game
from rainforest.tropico._game import Game
from rainforest.tropico._json import FIELDS, action_json
from rainforest.tropico._log import TropicoLog
from rainforest.tropico._rare_cases import RARE_CASES, rulings_met
from rainforest_spec.tropico import TOPICS
from rainforest_spec.tropico.setup import player_counts

KIT = Kit(
    name=Game._name,
    title="Tropico",
    topics=TOPICS,
    player_counts=player_counts(),
    variants={},
    rulings=RULINGS,
    quirks=("answers_changed",),
    new_game=new_game,
    open_log=TropicoLog,
    write_action=action_json,
    fields=FIELDS,
    bots=BOTS,
    rare_cases=RARE_CASES,
    rulings_met=rulings_met,
    blame=blame,
    permits=permits,
    unobservable=(
        "tropico.cards.",
        "tropico.view.",
        "tropico.question.subjects",
        "tropico.question.positions",
        "tropico.turn.choices",
    ),
    components=COMPONENTS,
)
