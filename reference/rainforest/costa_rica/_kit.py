"""Costa Rica, as the records, the test runner and the commands see it."""

from rainforest._core.coordinates import LAYOUTS, Grid
from rainforest._core.kit import Kit, Testing
from rainforest.costa_rica._diagnosis.blame import at_stake, blame, permits
from rainforest.costa_rica._engine.bots import BOTS
from rainforest.costa_rica._engine.components import COMPONENTS
from rainforest.costa_rica._engine.dealing import RULINGS, new_game
from rainforest.costa_rica._engine.formats import action_json
from rainforest.costa_rica._engine.game import Game
from rainforest.costa_rica._logs.fields import FIELDS
from rainforest.costa_rica._logs.log import CostaRicaLog
from rainforest.costa_rica._testing.outline import outline, rebuild
from rainforest.costa_rica._testing.probes import odd_components, probes
from rainforest.costa_rica._testing.rare_cases import RARE_CASES, rulings_met
from rainforest.costa_rica._testing.twins import twins
from rainforest_spec.costa_rica import TOPICS
from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.setup import player_counts
from rainforest_spec.costa_rica.two_colors import may_use_two_colors

KIT = Kit(
    name=Game._name,
    title="Costa Rica",
    topics=TOPICS,
    player_counts=player_counts(),
    variants={"two_colors": next(filter(may_use_two_colors, player_counts()))},
    rulings=RULINGS,
    quirks=("passes_omitted", "forced_takes_logged"),
    new_game=new_game,
    open_log=CostaRicaLog,
    write_action=action_json,
    fields=FIELDS,
    bots=BOTS,
    rare_cases=RARE_CASES,
    rulings_met=rulings_met,
    blame=blame,
    permits=permits,
    unobservable=(
        "costa-rica.tiles.",
        "costa-rica.setup.deal",
        "costa-rica.view.",
        "costa-rica.turn.choices",
    ),
    components=COMPONENTS,
    testing=Testing(
        start_clause="costa-rica.setup.start",
        at_stake=at_stake,
        probes=probes,
        twins=twins,
        twin_games=(
            ((3, {}), "careful"),
            ((2, {}), "dead-ender"),
            ((2, {"two_colors": True}), "patient"),
        ),
        odd_components=odd_components,
        odd_options=lambda players, rng: {"first": rng.randrange(players)},
        outline=outline,
        rebuild=rebuild,
        unordered={"tiles": "costa-rica.setup.deal"},
    ),
    grid_clause="costa-rica.board.hexagon",
    grids=tuple(Grid(layout, (n, n)) for layout in LAYOUTS for n in (0, RADIUS, RADIUS + 1)),
)
