"""The state machine for Costa Rica."""

from itertools import cycle, islice

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from rainforest import costa_rica
from rainforest._core.kit import RareCase
from rainforest._games import GAMES
from rainforest.costa_rica import Pass, Reveal, Take, Tile
from rainforest_spec.costa_rica import events
from tests.machines import costa_rica_invariants, costa_rica_trail_invariants
from tests.machines import costa_rica_naive as naive
from tests.machines.guards import Invariants
from tests.machines.machine import SEEDS, GameMachine, rulings_of, tables_of
from tests.machines.moves import CostaRicaMove

KIT = GAMES["costa-rica"]
INVARIANTS = Invariants(costa_rica_invariants, costa_rica_trail_invariants)

SAFE_TILES = [
    Tile(terrain, animals)
    for terrain, (common, rare) in naive.HOMES.items()
    for animals in [(common,), (rare,), (common, common), (common, rare), (rare, rare)]
]
TILES = SAFE_TILES + [Tile(tile.terrain, tile.animals, threat=True) for tile in SAFE_TILES]

# A box repeats a few kinds of tile. With a single kind, the cap on scores makes ties common.
BOXES = st.none() | st.one_of(
    st.tuples(st.sampled_from(SAFE_TILES)),
    st.lists(st.sampled_from(SAFE_TILES), min_size=2, max_size=12),
    st.lists(st.sampled_from(TILES), min_size=1, max_size=12),
).map(lambda kinds: list(islice(cycle(kinds), 72)))

SEATINGS = st.sampled_from([(2, False), (2, True), (3, False), (4, False), (5, False)])


def _hugging(game, rng, dislike):
    """Pass if possible, or flip the tile whose number of face-down neighbours is disliked least."""
    face_down, actions = game._state.face_down, game.legal_actions()
    if not isinstance(actions[0], Reveal):
        return actions[-1]
    return min(actions, key=lambda a: dislike(len(naive.around(a.at) & face_down)) + rng.random())


def sweeper(game, seat, rng):
    """Never takes by choice, and puts off dead ends for as long as it can, to clear the board."""
    return _hugging(game, rng, lambda exits: exits or 7)


def cornerer(game, seat, rng):
    """Never takes by choice, and goes wherever there are the fewest ways on."""
    return _hugging(game, rng, lambda exits: exits)


def _decided_by_herd(event, game):
    return len(event.winners) < len(event.top_scorers)


class CostaRicaMachine(GameMachine):
    move_type = CostaRicaMove
    checks = INVARIANTS
    bots = KIT.engine.bots | {"sweeper": sweeper, "cornerer": cornerer}
    rare_cases = (
        *KIT.logs.rare_cases,
        RareCase("a group lost at a dead end", events.Abandoned),
        RareCase("a tie broken", events.Won, _decided_by_herd),
        RareCase(
            "a tie with two colours", events.Won, lambda e, _: e.two_colors and e.top_scorers[1:]
        ),
    )

    @initialize(
        seating=SEATINGS,
        first=st.integers(0, 4),
        rulings=rulings_of(KIT),
        tempers=tables_of(bots),
        box=BOXES,
        seed=SEEDS,
    )
    def set_up(self, **drawn):
        self.begin(**drawn)

    def new_game(self, seating, first, rulings, box, seed):
        players, two_colors = seating
        return costa_rica.new_game(
            players,
            seed=seed,
            components=box,
            rulings=rulings,
            first=first % players,
            two_colors=two_colors,
        )

    @rule(
        kind=st.sampled_from([Reveal, Take, Pass]),
        seat=st.none() | st.integers(-1, 5),
        number=st.none() | st.integers(-1, 6),
        cell=st.sampled_from(sorted(naive.within(5))),
        wait=st.integers(0, 5),
    )
    def try_any_action(self, kind, seat, number, cell, wait):
        """A seat or a group of None stands for the one whose turn it is."""
        self.skip_ahead(wait)
        current = self.game._state.round
        if seat is None:
            seat = min(self.game.to_act, default=0)
        if number is None:
            number = current.group.number if current else 0
        self.try_action(kind(seat, *{Reveal: [number, cell], Take: [number], Pass: []}[kind]))
