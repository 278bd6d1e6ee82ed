"""Hidden information

A view shows everything that is on the table, and nothing that is face down.
"""

from attrs import evolve
from hypothesis.stateful import invariant, precondition

from rainforest import tropico
from rainforest.costa_rica import Tile
from tests.machines import slow_costa_rica, slow_tropico
from tests.machines.moments import guards, now_and_then, now_and_then_since_the_deal


def _on_show(game, seat):
    return game.view(seat), game.legal_actions(), game.events, str(game)


class CostaRicaHiddenInformation:
    @precondition(now_and_then_since_the_deal)
    @invariant()
    @guards("costa-rica.view.face-down", "costa-rica.view.terrain")
    def a_face_down_tile_gives_nothing_away(self):
        """Change the fronts of the face-down tiles, and nobody's view or choices change."""
        trail, rng = self.trail, self.rng
        setup, tiles = trail[0].setup, dict(trail[0].setup.tiles)
        played = trail[: rng.randint(1, len(trail))]
        for cell in sorted(played[-1].after.face_down):
            terrain = tiles[cell].terrain
            animals = rng.choices(slow_costa_rica.HOMES[terrain], k=rng.randint(1, 2))
            tiles[cell] = Tile(terrain, tuple(animals), not tiles[cell].threat)
        twin = slow_costa_rica.dealt_again(setup, tiles)
        for move in played:
            twin, game = twin.apply(move.action), move.next_game
            assert (twin.legal_actions(), twin.events) == (game.legal_actions(), game.events)
        assert str(twin) == str(game)
        assert all(twin.view(seat) == game.view(seat) for seat in range(setup.players))

    @precondition(now_and_then)
    @invariant()
    @guards("costa-rica.view.public", "costa-rica.view.terrain")
    def everybody_sees_the_whole_table(self):
        """Every player sees each terrain, each group, and each tile that has been flipped."""
        trail, rng = self.trail, self.rng
        move = rng.choice(trail)
        state, view = move.after, move.next_game.view(rng.randrange(move.setup.players))
        assert dict(view.face_down) == {c: move.setup.tiles[c].terrain for c in state.face_down}
        assert list(view.revealed) == [
            (c, move.setup.tiles[c]) for c in move.path if not move.settles
        ]
        for name in ("leader", "groups", "piles", "discarded"):
            assert getattr(view, name) == getattr(state.table, name)


class TropicoHiddenInformation:
    @precondition(now_and_then)
    @invariant()
    @guards("tropico.view.sealed", "tropico.answer.face-down")
    def a_face_down_answer_gives_nothing_away(self):
        """Change a face-down answer, and no other player's view or choices change."""
        trail, rng = self.trail, self.rng
        for move in rng.choices(trail, k=3):
            if not move.settles:
                other = evolve(move.action, answer=rng.choice(slow_tropico.on_offer(move.before)))
                twin = move.game.apply(other)
                assert twin.view(other.player).own_answer == other.answer
                for seat in set(range(twin.players)) - {other.player}:
                    assert _on_show(twin, seat) == _on_show(move.next_game, seat)

    @precondition(now_and_then_since_the_deal)
    @invariant()
    @guards("tropico.view.draw-pile", "tropico.view.won-cards", "tropico.question.scope")
    def a_side_never_shown_gives_nothing_away(self):
        """Change every side of a card that has never been shown, and no view or choice changes."""
        trail, rng = self.trail, self.rng
        setup, played = trail[0].setup, trail[: rng.randint(1, len(trail))]
        tables = [played[0].before.table, *(move.after.table for move in played)]
        asked = {table.draw[0] for table in tables if table.winners is None}
        words, cards = setup.answer_card, list(setup.deck)
        for number, card in enumerate(setup.deck):
            if number not in tables[-1].pile:
                card = evolve(
                    card, animal=rng.choice(words.animals), color=rng.choice(words.colors)
                )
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

    @precondition(now_and_then)
    @invariant()
    @guards("tropico.view.on-show", "tropico.view.pile-shown")
    def the_covered_animals_show_only_in_a_check(self):
        """Everybody always sees the top animal, and after the opening the rest only in checks."""
        trail, rng = self.trail, self.rng
        for move in rng.choices(trail, k=5):
            faces = [(card.animal, card.color) for card in move.setup.deck]
            pile = [faces[number] for number in move.after.table.pile]
            top = move.next_game.view(move.action.player).top
            shown = [
                face for event in move.next_game.events for face in getattr(event, "animals", ())
            ]
            assert (top.animal, top.color) == pile[-1]
            checked = move.settles and not move.agreed
            assert [(face.animal, face.color) for face in shown] == (pile if checked else [])
