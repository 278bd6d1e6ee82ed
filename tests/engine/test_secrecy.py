"""Change only what a player has never been shown, and nothing that they can be given changes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import IllegalAction, costa_rica, strategies, tropico

briefly = settings(max_examples=12)
HOMES = {
    "highland": ["toucan", "jaguar"],
    "wetland": ["basilisk", "frog"],
    "forest": ["monkey", "beetle"],
}


def refusal(game, action):
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    return str(caught.value)


def on_show(module, game, seat, illegal):
    """Return all that a server may send: everything but records, positions and `actions`."""
    view = game.view(seat)
    return {
        "view": (view, module.to_json(view), repr(view), view._repr_svg_()),
        "events": [(module.to_json(event), repr(event)) for event in (*game.history, *game.events)],
        "pictures": (str(game), repr(game), game._repr_svg_()),
        "turn": (game.legal_actions(), game.legal_actions(seat), game.to_act),
        "refusals": [refusal(game, action) for action in illegal],
        "result": (game.scores, game.winners, game.is_over, game.rulings),
    }


def seats(game):
    return st.sampled_from([None, *range(game.players)])


@briefly
@given(strategies.games("costa-rica", over=False), st.randoms(use_true_random=True), st.data())
def test_costa_rica_hides_the_fronts_of_face_down_tiles(game, rng, data):
    record, seat = game.to_record(), data.draw(seats(game))
    del record["components"]  # The twin has sides that are in no box.
    game = costa_rica.from_record(record)
    hidden = dict(game.view(None).face_down)
    for tile in record["setup"]["tiles"]:
        if tuple(tile["at"]) in hidden:
            animals = rng.choices(HOMES[tile["terrain"]], k=rng.randint(1, 2))
            tile |= {"animals": animals, "threat": not tile["threat"]}
    twin = costa_rica.from_record(record)
    assert twin != game or not hidden
    illegal = data.draw(st.lists(strategies.illegal_actions(game), min_size=5))
    assert on_show(costa_rica, twin, seat, illegal) == on_show(costa_rica, game, seat, illegal)
    box = costa_rica.stand_in()
    unseen = [costa_rica.unseen_tiles(each, components=box) for each in (game, twin)]
    assert unseen[0] == unseen[1]


def asked_cards(game):
    """The numbers of the cards that have lain on top of the draw pile with the game still on."""
    moment, asked = tropico.from_record(game.to_record() | {"steps": []}), {5}
    for action in game.actions:
        moment = moment.apply(action)
        if not moment.is_over and not moment.view(None).answered:
            asked.add(moment.to_position()["position"]["draw"][0])
    return asked


@briefly
@given(strategies.games("tropico"), st.randoms(use_true_random=True), st.data())
def test_tropico_hides_unseen_sides_and_sealed_answers(game, rng, data):
    record, seat = game.to_record(), data.draw(seats(game))
    del record["components"]  # The twin has sides that are in no box.
    game = tropico.from_record(record)
    setup, steps, view = record["setup"], record["steps"], game.view(None)
    pile, asked = game.to_position()["position"]["pile"], asked_cards(game)
    for number, card in enumerate(setup["deck"]):
        if number not in pile:
            card |= {"animal": rng.choice(setup["animals"]), "color": rng.choice(setup["colors"])}
        if number not in asked:
            card["question"] = {"kind": "color_at", "position": rng.randint(1, 5)}
    for step in steps[len(steps) - len(view.answered) :]:
        action = step["action"]
        if action["player"] != seat:
            action["answer"] = rng.choice([a for a in view.offered if a != action["answer"]])
    twin = tropico.from_record(record)
    assert twin != game
    illegal = data.draw(st.lists(strategies.illegal_actions(game), min_size=5))
    assert on_show(tropico, twin, seat, illegal) == on_show(tropico, game, seat, illegal)
    assert tropico.right_answer(twin) == tropico.right_answer(game)
