"""Games under way, and twins of them that differ only in what one player has not seen.

The twins are made by swapping pieces about, without `resample`, so that they can judge it.
"""

import json
from functools import cache
from itertools import accumulate
from random import Random

import pytest
from attrs import evolve
from hypothesis import strategies as st

from rainforest import costa_rica, tropico
from rainforest._vectors import all_vectors
from rainforest_spec.costa_rica import RULINGS as COSTA_RICA_RULINGS
from rainforest_spec.tropico import RULINGS as TROPICO_RULINGS

RULINGS = {costa_rica: COSTA_RICA_RULINGS, tropico: TROPICO_RULINGS}
both_games = pytest.mark.parametrize("module", RULINGS, ids=["costa-rica", "tropico"])
seeds = st.integers(0, 2**32)


def module_of(game):
    return costa_rica if isinstance(game, costa_rica.Game) else tropico


def sent(value):
    """Return a value as it comes off the wire, which has to be as it went on."""
    received = json.loads(json.dumps(value))
    assert received == value
    return received


def own_components(module, rng):
    """Return a box that is not the stand-in, although many of its deals could come from that."""
    if module is costa_rica:
        tiles = [evolve(tile, animals=tile.animals[::-1]) for tile in costa_rica.stand_in()]
        rng.shuffle(tiles)
        return [*tiles[:-2], *[tiles[0]] * 2]
    deck = tropico.stand_in()
    cards = [evolve(card, animal=rng.choice([card.animal] * 9 + ["sloth"])) for card in deck.cards]
    return evolve(deck, cards=cards, animals=(*deck.animals, "sloth"))


def played(module, seed, own_box=True):
    """Return every moment of a game of bots, with random rulings, seats and perhaps components."""
    rng = Random(seed)
    players = rng.choice([2, 2, 3, 4, 5])
    options = {"rulings": {n: rng.choice(list(r.readings)) for n, r in RULINGS[module].items()}}
    if module is costa_rica:
        options |= {"two_colors": players == 2 and seed % 2 == 0, "first": rng.randrange(players)}
    if own_box and rng.random() < 0.5:
        options["components"] = own_components(module, rng)
    games = [module.new_game(players, seed=seed, **options)]
    bot = rng.choice(list(module.BOTS.values()))
    while not games[-1].is_over and len(games) < 250:
        games.append(games[-1].apply(bot(games[-1], rng.choice(games[-1].to_act), rng)))
    return games


@st.composite
def positions(draw, module, own_box=True):
    """Draw a game of bots, stopped anywhere, and a seat."""
    seed = draw(seeds)
    games, rng = played(module, seed, own_box), Random(seed)
    return rng.choice([*games, games[-1]]), rng.randrange(games[0].players)


def replayed(start, actions):
    """Return every game from the start to the last action."""
    return list(accumulate(actions, lambda game, action: game.apply(action), initial=start))


def start_of(game):
    return module_of(game).from_record({**game.to_record(), "steps": []})


def seen_by(game, player):
    """Return everything that a player was ever shown."""
    return [(each.view(player), each.events) for each in replayed(start_of(game), game.actions)]


def _costa_rica_twin(game, player, rng):
    setup, view = game._state.setup, game.view(player)
    tiles, backs, pool = dict(setup.tiles), dict(view.face_down), list(view.components)
    for cell in tiles.keys() - backs.keys():
        pool.remove(tiles[cell])
    rng.shuffle(pool)
    for cell, terrain in backs.items():
        tiles[cell] = pool.pop(next(at for at, t in enumerate(pool) if t.terrain == terrain))
    options = {"first": setup.first, "two_colors": setup.two_colors, "rulings": game.rulings}
    start = costa_rica.new_game(game.players, deal=tiles, components=view.components, **options)
    return replayed(start, game.actions)[-1]


def _tropico_twin(game, player, rng):
    games, deck = replayed(start_of(game), game.actions), list(game._state.setup.deck)
    asked = {g._state.table.draw[0] for g in games if isinstance(g.events[-1], tropico.Asked)}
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
    deal = evolve(view.components, cards=deck)
    # The components are given in the order of the deal, which must not show in any view.
    start = tropico.new_game(game.players, deal=deal, components=deal, rulings=game.rulings)
    return replayed(start, [*actions[:settled], *sealed])[-1]


def twin(game, player, seed):
    make = _costa_rica_twin if isinstance(game, costa_rica.Game) else _tropico_twin
    return make(game, player, Random(seed))


@cache
def one_event_of_each_class(module):
    """Return an event of every class, taken from games of bots and from the endings of vectors."""
    name = module.new_game(2).to_record()["game"]
    endings = [v for v in all_vectors() if v.id.startswith(f"{name}.end.")]
    games = [played(module, seed)[-1] for seed in range(20)]
    games += [game for vector in endings for game in vector.compiled({}).games[-1:]]
    return list({type(event): event for game in games for event in game.history}.values())
