"""Observations hold nothing that is hidden: twins look the same through either adapter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import costa_rica, tropico
from rainforest.costa_rica._encoding import CostaRicaEncoding
from rainforest.tropico._encoding import TropicoEncoding
from tests.engine.games import both_games, positions, seeds, start_of, twin

some = settings(max_examples=5, deadline=None)


def variant(game):
    names = ("two_colors", "first") if isinstance(game, costa_rica.Game) else ()
    return {name: getattr(game._state.setup, name) for name in names}


def through_open_spiel(game, player):
    pyspiel = pytest.importorskip("pyspiel")
    import rainforest.adapters.open_spiel  # noqa: F401

    params = {"players": game.players, **game.rulings, **variant(game)}
    ours = pyspiel.load_game(f"rainforest_{game._name.replace('-', '_')}", params)
    state = ours.new_initial_state()
    for piece in ours.encoding.deal_of(game):
        state.apply_action(ours.outcomes[piece])
    for action in game.actions:
        state._move_to(state.after({action.player: ours.encoding.numbers[action]}))
    assert state.episode.game == game
    return (
        state.observation_tensor(player),
        state.observation_string(player),
        state.information_state_string(player),
        state.legal_actions(player),
    )


def through_pettingzoo(game, player):
    pytest.importorskip("pettingzoo")
    from rainforest.adapters.pettingzoo import env

    environment = env(
        game._name, render_mode="ansi", players=game.players, rulings=game.rulings, **variant(game)
    ).unwrapped
    environment._encoding.shuffled = lambda seed: start_of(game)
    environment.reset()
    for action in game.actions:
        environment._play({action.player: environment._encoding.numbers[action]})
    environment._select()
    assert environment.game == game
    seen = environment.observe(f"player_{player}")
    assert environment.observation_space(f"player_{player}").contains(seen)
    return seen["observation"].tolist(), seen["action_mask"].tolist(), environment.render()


@both_games
@pytest.mark.parametrize("observed", [through_open_spiel, through_pettingzoo])
@some
@given(data=st.data(), seed=seeds)
def test_twins_look_the_same(module, observed, data, seed):
    game, player = data.draw(positions(module, own_box=False))
    assert observed(twin(game, player, seed), player) == observed(game, player)


def marked(encoding, game, player, part):
    marks = encoding.entries(game.view(player), game.events)
    return [(index, amount) for name, index, amount in marks if name == part and amount]


def test_a_flip_shows_in_costa_rica():
    tile = costa_rica.Tile("highland", ("jaguar", "toucan"), threat=True)
    encoding = CostaRicaEncoding(players=3, components=[tile] * 72)
    game = encoding.shuffled(0).apply(costa_rica.Reveal(0, 0, (4, 0)))
    # [4, 0] ends the middle row, after rows of 5, 6, 7 and 8; the faces begin with the toucan's.
    assert marked(encoding, game, 1, "path") == [((34,), 1)]
    assert marked(encoding, game, 1, "revealed") == [((7,), 1)]
    assert marked(encoding, game, 1, "waiting") == [((0,), 1), ((1,), 2), ((2,), 3)]
    assert len(marked(encoding, game, 1, "terrain")) == 60
    game = game.apply(costa_rica.Take(0, 0))
    assert marked(encoding, game, 1, "piles") == [((0, 7), 1)]
    assert ((0, 34), 1) in marked(encoding, game, 1, "group_at")


def test_the_pile_is_shown_at_the_opening_and_in_a_check_but_not_after_an_agreement():
    encoding = TropicoEncoding()
    words = list(encoding.words)

    def shown(game):
        return [(row, words[word]) for (row, word), _ in marked(encoding, game, 0, "shown")]

    start = encoding.shuffled(4)
    five = enumerate(encoding.deal_of(start)[:5])
    opening = [(row, word) for row, card in five for word in (card.animal, card.color)]
    one, other, *_ = start.view(0).offered
    begun = start.apply(tropico.Answer(0, one))
    assert shown(start) == opening
    assert marked(encoding, begun, 0, "own_answer") == [((words.index(one),), 1)]
    assert shown(begun.apply(tropico.Answer(1, other))) == opening
    assert shown(begun.apply(tropico.Answer(1, one))) == []
