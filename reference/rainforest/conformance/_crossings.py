"""Playing a game's crossings, which `make crossings` has chosen."""

from collections.abc import Sequence
from random import Random

from rainforest._engine.game import AnyGame
from rainforest._scenarios.coverage import Walk
from rainforest._scenarios.plugin import Crossing
from rainforest.conformance._generate import Probed, one_of_each_kind
from rainforest.conformance._hello import Declaration

_ODD_DEAL_SHARE = 0.7


def games_of(crossing: Crossing, declared: Declaration) -> Sequence[AnyGame]:
    """Every position, under the readings that an engine has."""
    plugin, rng, (players, variant) = declared.plugin, Random(crossing.seed), crossing.seating
    is_odd = crossing.features or rng.random() < _ODD_DEAL_SHARE
    start = plugin.rules.new_game(
        players,
        seed=crossing.seed,
        components=plugin.odd_components(rng, crossing.features) if is_odd else None,
        rulings=declared.readings_nearest(crossing.prefers),
        **plugin.odd_options(players, rng),
        **variant,
    )
    return plugin.improvise(start, rng, may_repaint=True)


def probed_crossing(crossing: Crossing, declared: Declaration, rng: Random) -> Probed:
    """With an illegal action of each kind at its moments, and the last action again at the end."""
    walk = Walk.of(declared.plugin, games_of(crossing, declared), crossing.seating, ())
    again = {len(walk.actions): walk.actions[-1:]}
    return Probed(walk, {**again, **one_of_each_kind(crossing.moments, walk, rng)})
