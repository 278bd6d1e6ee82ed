"""What holds of a game of Tropico as a whole, mostly shown by playing it again."""

import json

from attrs import evolve

from rainforest import tropico
from tests.machines import tropico_naive as naive
from tests.machines.guards import guards


def _on_show(game, seat):
    return game.view(seat), game.legal_actions(), game.events, str(game)


@guards("tropico.turn.start", "tropico.turn.choices")
def a_record_gives_the_same_game_back(trail, rng):
    """A game that is written down as a record and read back is the same game."""
    game = trail[-1].next_game
    record = game.to_record()
    again = tropico.from_record(json.loads(json.dumps(record)))
    assert (again, again.events, again.to_record()) == (game, game.events, record)


@guards("tropico.answer.everyone", "tropico.answer.face-down", "tropico.turn.after-answer")
def the_order_of_answers_never_matters(trail, rng):
    """Place each question's answers in another order, and the game goes just the same."""
    twin = trail[0].game
    for move in (move for move in trail if move.settles):
        for seat in rng.sample(sorted(move.answers), len(move.answers)):
            twin = twin.apply(tropico.Answer(seat, move.answers[seat]))
        assert twin == move.next_game


@guards("tropico.view.sealed", "tropico.answer.face-down")
def a_face_down_answer_gives_nothing_away(trail, rng):
    """Change an answer that is still face down, and no other player's view or choices change."""
    for move in rng.choices(trail, k=3):
        if not move.settles:
            other = evolve(move.action, answer=rng.choice(naive.on_offer(move.before)))
            twin = move.game.apply(other)
            assert twin.view(other.player).own_answer == other.answer
            for seat in set(range(twin.players)) - {other.player}:
                assert _on_show(twin, seat) == _on_show(move.next_game, seat)


@guards("tropico.view.draw-pile", "tropico.view.won-cards", "tropico.question.scope")
def a_side_never_shown_gives_nothing_away(trail, rng):
    """Change every side of a card that has never been shown, and no view or choice changes."""
    setup, played = trail[0].setup, trail[: rng.randint(1, len(trail))]
    tables = [played[0].before.table, *(move.after.table for move in played)]
    asked = {table.draw[0] for table in tables if table.winners is None}
    words, cards = setup.answer_card, list(setup.deck)
    for number, card in enumerate(setup.deck):
        if number not in tables[-1].pile:
            card = evolve(card, animal=rng.choice(words.animals), color=rng.choice(words.colors))
        if number not in asked:
            card = evolve(card, question=rng.choice(setup.deck).question)
        cards[number] = card
    deck = tropico.Deck(cards, words.animals, words.colors, words.ranges)
    twin = tropico.new_game(setup.players, deal=deck, rulings=setup.rulings)
    for move in played:
        assert move.action in twin.legal_actions()
        twin = twin.apply(move.action)
        assert twin.events == move.next_game.events
    for seat in range(setup.players):
        assert _on_show(twin, seat) == _on_show(played[-1].next_game, seat)


@guards("tropico.view.on-show", "tropico.view.pile-shown")
def the_covered_animals_show_only_in_a_check(trail, rng):
    """Everybody sees the top animal at all times, and after the opening the rest only in checks."""
    for move in rng.choices(trail, k=5):
        faces = [(card.animal, card.color) for card in move.setup.deck]
        pile = [faces[number] for number in move.after.table.pile]
        top = move.next_game.view(move.action.player).top
        shown = [face for event in move.next_game.events for face in getattr(event, "animals", ())]
        assert (top.animal, top.color) == pile[-1]
        checked = move.settles and not move.agreed
        assert [(face.animal, face.color) for face in shown] == (pile if checked else [])
