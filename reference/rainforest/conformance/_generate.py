"""Making up games between bots, and choosing the illegal actions to throw in."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any

from attrs import frozen

from rainforest._engine.bots import choose_bots, play_out
from rainforest._engine.game import AnyGame
from rainforest._records.result import ILLEGAL_ACTIONS, STATE
from rainforest._scenarios.coverage import Walk
from rainforest._scenarios.plugin import Seating, SuitePlugin, Tour
from rainforest.conformance._connection import Connection
from rainforest.conformance._hello import Declaration
from rainforest.conformance._trial import Script, Trial, play

LONGEST_GAME = 400
# Some kinds of action can be tried only now and then, so a cell is searched more than once.
_SEARCHES_OF_A_CELL = 2
_STEPS_BETWEEN_SEARCHES = 5
_LOOK_ALIKES_UNTIL = 30

Probes = Mapping[int, Sequence[Any]]
"""By moment, the illegal actions to try."""
ChooseProbes = Callable[[Walk, Random], Probes]


def seatings(plugin: SuitePlugin) -> list[Seating]:
    """Every player count, and every variant."""
    plain: list[Seating] = [(players, {}) for players in plugin.rules.player_counts]
    return plain + [(players, {name: True}) for name, players in plugin.rules.variants.items()]


def bot_game(plugin: SuitePlugin, start: AnyGame, rng: Random, bot: str = "") -> list[AnyGame]:
    """Every position of a game between bots."""
    bots = [plugin.rules.bots[bot]] if bot else list(plugin.rules.bots.values())
    moves = play_out(start, choose_bots(bots, start.players, rng), rng, LONGEST_GAME)
    return [start, *(game for _, game in moves)]


def walk_of(tour: Tour, declared: Declaration) -> Walk:
    """A tour's game, under the readings that an engine has."""
    plugin, (players, variant) = declared.plugin, tour.seating
    start = plugin.rules.new_game(
        players,
        seed=tour.seed,
        components=tour.aim.components,
        rulings={**declared.readings_nearest(tour.prefers), **tour.aim.rulings},
        **tour.options,
        **variant,
    )
    seats = [plugin.tempers[name] for name in islice(cycle(tour.aim.tempers), players)]
    games = [start, *(game for _, game in play_out(start, seats, Random(tour.seed)))]
    return Walk.of(plugin, games, tour.seating, tour.aim.cases)


def _illegal(game: AnyGame, probes: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    legal = game.legal_actions()
    return ((kind, action) for kind, action in probes if action not in legal)


def probes_of_every_kind(walk: Walk, rng: Random) -> Probes:
    """Each kind of illegal action once in each cell, and each kind of look-alike once."""
    testing = walk.plugin
    # The largest table has every seat, so the other games need not go round them all.
    by_seat = walk.games[0].players == walk.plugin.rules.player_counts[-1]
    tried: set[tuple[str, object]] = set()
    searches: Counter[object] = Counter()
    chosen: dict[int, list[Any]] = {}
    for moment, game in enumerate(walk.games):
        cells = walk.cells(moment)
        places = [*cells, (walk.stages[moment], game.to_act[:1])]
        searches.update(places)
        is_new = min(searches[place] for place in places) <= _SEARCHES_OF_A_CELL
        if not is_new and moment % _STEPS_BETWEEN_SEARCHES:
            continue
        for kind, action in _illegal(game, testing.probes(game, rng)):
            filled: set[tuple[str, object]] = {(kind, cell) for cell in cells}
            if by_seat:
                filled.add((kind, action.player))
            if not filled <= tried:
                tried |= filled
                chosen.setdefault(moment, []).append(action)
    for moment in rng.sample(range(len(walk.games)), len(walk.games)):
        game = walk.games[moment]
        if kinds := dict(_illegal(game, testing.look_alikes(game, rng))):
            chosen.setdefault(moment, []).extend(kinds.values())
            break
    return chosen


def one_of_each_kind(moments: Collection[int], walk: Walk, rng: Random) -> Probes:
    """An illegal action of each kind, at each of these moments that the game lasts for."""
    return {
        moment: list(dict(_illegal(game, walk.plugin.probes(game, rng))).values())
        for moment, game in enumerate(walk.games)
        if moment in moments
    }


def all_look_alikes(walk: Walk, rng: Random) -> Probes:
    """Every look-alike of each kind, at the first moment that has the kind."""
    tried: set[str] = set()
    chosen = {}
    for moment, game in enumerate(walk.games[:_LOOK_ALIKES_UNTIL]):
        found = list(_illegal(game, walk.plugin.look_alikes(game, rng)))
        chosen[moment] = list(dict.fromkeys(action for kind, action in found if kind not in tried))
        tried.update(kind for kind, _ in found)
    return chosen


def mixed_in(probes: Probes, actions: Sequence[Any]) -> list[Any]:
    """Legal actions, with each moment's illegal ones before the action that follows it."""
    mixed: list[Any] = []
    for moment, action in enumerate(actions):
        mixed += [*probes.get(moment, ()), action]
    return [*mixed, *probes.get(len(actions), ())]


@frozen
class Probed:
    """A game with illegal actions before some of its steps, or after its last."""

    walk: Walk
    probes: Probes

    def script(self) -> Script:
        """Its legal and illegal actions in one list."""
        actions = mixed_in(self.probes, self.walk.actions)
        return Script.of_game(self.walk.plugin, self.walk.games[0], actions)

    def play(self, engine: Connection) -> Trial:
        """Play it, and if it passes, count the circumstances in which it checked anything."""
        trial, walk = play(self.script(), engine), self.walk
        tried = [(at, action.player) for at, actions in self.probes.items() for action in actions]
        if not trial.failure:
            trial.reached.checked(STATE, walk.met(walk.turns()))
            trial.reached.checked(ILLEGAL_ACTIONS, walk.met(tried))
        return trial
