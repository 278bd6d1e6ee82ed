"""Tropico, as the records, the test runner and the commands see it."""

from rainforest._core.kit import Kit, Testing
from rainforest.tropico._diagnosis.blame import at_stake, blame, permits
from rainforest.tropico._engine.bots import BOTS
from rainforest.tropico._engine.components import COMPONENTS
from rainforest.tropico._engine.dealing import RULINGS, new_game
from rainforest.tropico._engine.formats import FIELDS, action_json
from rainforest.tropico._engine.game import Game
from rainforest.tropico._logs.log import TropicoLog
from rainforest.tropico._testing.outline import outline, rebuild
from rainforest.tropico._testing.probes import odd_components, probes
from rainforest.tropico._testing.rare_cases import RARE_CASES, rulings_met
from rainforest.tropico._testing.twins import twins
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
        "tropico.question.gap",
        "tropico.question.positions",
        "tropico.turn.choices",
    ),
    components=COMPONENTS,
    testing=Testing(
        start_clause="tropico.turn.start",
        at_stake=at_stake,
        probes=probes,
        twins=twins,
        twin_games=(((3, {}), "forgetful"), ((4, {}), "random"), ((2, {}), "rival")),
        odd_components=odd_components,
        odd_options=lambda players, rng: {},
        outline=outline,
        rebuild=rebuild,
        unordered={},
        left_open=("tropico.answer.once",),
    ),
)
