"""A position of every kind in each game, with the actions, legal or not, to try in it."""

from itertools import product
from random import Random

from rainforest import costa_rica, tropico
from rainforest.costa_rica import Pass, Reveal, Take
from rainforest.tropico import Answer
from rainforest_spec.tropico.questions import right_answer


def _played(game, choose):
    """Every position of a game."""
    games = [game]
    while not games[-1].is_over:
        games.append(games[-1].apply(choose(games[-1])))
    return games


def _few_of_each(games, kind, count):
    kinds = {}
    for game in games:
        kinds.setdefault(kind(game), []).append(game)
    return [game for alike in kinds.values() for game in alike[:: len(alike) // count + 1]]


def costa_rica_positions():
    """Between rounds, in an offer, in a forced choice, after all have passed, and at the end."""
    rng = Random(0)

    def choose(game):
        *others, last = game.legal_actions()
        return (
            last if isinstance(last, Pass) and rng.random() < 0.7 else rng.choice([*others, last])
        )

    def kind(game):
        view = game.view(0)
        return game.players, game.is_over, bool(view.revealed), bool(view.waiting), view.forced

    starts = costa_rica.new_game(3, seed=0), costa_rica.new_game(2, seed=0, two_colors=True)
    return _few_of_each([game for start in starts for game in _played(start, choose)], kind, 4)


def costa_rica_actions(game):
    """Every pass and take, and flips up to two steps from where a group or the path has got to."""
    view, seats = game.view(0), range(-1, game.players + 1)
    actions = [*map(Pass, seats), *(Take(seat, color) for seat in seats for color in range(5))]
    tips = {group.number: group.at for group in view.groups} | {6: (0, 0)}
    if view.revealed:
        tips[view.exploring] = view.revealed[-1][0]
    for number, (q, r) in tips.items():
        for step_q, step_r in product(range(-2, 3), repeat=2):
            near = max(abs(step_q), abs(step_r)) < 2
            for seat in seats if near else [view.leader or 0]:
                actions.append(Reveal(seat, number, (q + step_q, r + step_r)))
    return actions


def tropico_positions():
    """With no answer or some answers in, in a play-off that leaves somebody out, and at the end."""

    def choose(game):
        """Player 2 is always wrong, and player 1 is too once it is a play-off."""
        state, view, player = game._state, game.view(0), game.to_act[0]
        right = right_answer(state.setup, view.question, state.table.pile)
        wrong = next(answer for answer in view.offered if answer != right)
        errs = player == 2 or (player == 1 and max(game.scores) >= 5)
        return Answer(player, wrong if errs else right)

    start = tropico.new_game(3, seed=0, rulings={"tie_play_on": "tied_only"})
    return _played(start, choose)


def tropico_actions(game):
    """Every word of the Answer card, and one more, from every seat and from two that are not."""
    card = game._state.setup.answer_card
    words = ("yes", "no", "maybe", *card.animals, *card.colors, *card.ranges)
    return [Answer(seat, word) for seat in range(-1, game.players + 1) for word in words]
