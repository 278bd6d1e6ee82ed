"""Games under way, and twins of them that differ only in what one player has not seen.

The twins are made by swapping pieces about, without `resample`, so that they can judge it.
"""

from itertools import islice
from random import Random

from attrs import evolve
from hypothesis import strategies as st

from rainforest import costa_rica, tropico
from rainforest._engine.bots import choose_bots, play_out
from rainforest.costa_rica._components import stand_in
from rainforest_spec.tropico.events import Asked

seeds = st.integers(0, 2**32)


def replayed(start, actions):
    """Every game from the start to the last action."""
    games = [start]
    for action in actions:
        games.append(games[-1].apply(action))
    return games


def start_of(game):
    module = costa_rica if isinstance(game, costa_rica.Game) else tropico
    return module.from_record({**game.to_record(), "steps": []})


def history(game):
    return replayed(start_of(game), game.actions)


def seen_by(game, player):
    """All that a player was ever shown."""
    return [(each.view(player), each.events) for each in history(game)]


@st.composite
def positions(draw, module):
    """A game of bots, stopped anywhere, and a seat."""
    rng = Random(draw(seeds))
    players = rng.randint(2, 5)
    options = {
        "rulings": {n: rng.choice(list(r.readings)) for n, r in module.PLUGIN.rules.rulings.items()}
    }
    if module is costa_rica and players == 2:
        options["two_colors"] = rng.random() < 0.5
    game = module.new_game(players, seed=rng.getrandbits(32), **options)
    bots = choose_bots(list(module.BOTS.values()), players, rng)
    games = [game, *(after for _, after in islice(play_out(game, bots, rng), 250))]
    return rng.choice([*games, games[-1]]), rng.randrange(players)


def _costa_rica_twin(game, player, rng):
    tiles, spares = dict(game._state.setup.tiles), list(stand_in())
    for tile in tiles.values():
        spares.remove(tile)
    backs = dict(game.view(player).face_down)
    pool = spares + [tiles[cell] for cell in backs]
    rng.shuffle(pool)
    for cell, terrain in backs.items():
        tiles[cell] = next(tile for tile in pool if tile.terrain == terrain)
        pool.remove(tiles[cell])
    setup = game._state.setup
    start = costa_rica.new_game(
        game.players, deal=tiles, rulings=game.rulings, two_colors=setup.two_colors
    )
    return replayed(start, game.actions)[-1]


def _tropico_twin(game, player, rng):
    games, deck = history(game), list(game._state.setup.deck)
    asked = {g._state.table.draw[0] for g in games if isinstance(g.events[-1], Asked)}
    pile = game._state.table.pile

    def looks(number, card):
        return (number in pile and (card.animal, card.color), number in asked and card.question)

    for _ in range(300):
        a, b = rng.sample(range(len(deck)), 2)
        if looks(a, deck[a]) == looks(a, deck[b]) and looks(b, deck[b]) == looks(b, deck[a]):
            deck[a], deck[b] = deck[b], deck[a]
    actions, view = game.actions, game.view(player)
    settled = len(actions) - len(view.answered)
    sealed = [
        action if action.player == player else evolve(action, answer=rng.choice(view.offered))
        for action in actions[settled:]
    ]
    start = tropico.new_game(game.players, deal=deck, rulings=game.rulings)
    return replayed(start, [*actions[:settled], *sealed])[-1]


def twin(game, player, seed):
    make = _costa_rica_twin if isinstance(game, costa_rica.Game) else _tropico_twin
    other = make(game, player, Random(seed))
    assert seen_by(other, player) == seen_by(game, player)
    return other
