"""The state machine for Tropico."""

from itertools import cycle, islice, pairwise

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from rainforest import tropico
from rainforest._games import GAMES
from rainforest.tropico import Answer, Card, Deck, Question
from tests.machines import tropico_invariants, tropico_trail_invariants
from tests.machines.guards import Invariants
from tests.machines.machine import SEEDS, GameMachine, rulings_of, tables_of
from tests.machines.moves import TropicoMove

KIT = GAMES["tropico"]
INVARIANTS = Invariants(tropico_invariants, tropico_trail_invariants)

ANIMALS = ("parrot", "frog", "sloth", "ant", "tree frog")
COLORS = ("red", "blue", "grün", "pink", "black")


def _some(words, at_least=1):
    return st.lists(st.sampled_from(words), min_size=at_least, unique=True).map(tuple)


@st.composite
def ranges(draw):
    """Ranges that never overlap, and often leave gaps."""
    starts = sorted(draw(_some(range(9), 2)))
    closed = [f"{low}-{end - 1}" if end - low > 1 else f"{low}" for low, end in pairwise(starts)]
    return draw(_some([*closed, f"{starts[-1]}+"], 2))


@st.composite
def decks(draw):
    """A deck in its own words, which repeats a few kinds of card."""
    animals, colors, labels = draw(_some(ANIMALS)), draw(_some(COLORS)), draw(ranges())
    subjects, positions = st.sampled_from(animals + colors), st.integers(1, 5)
    questions = st.one_of(
        st.builds(Question, st.just("count"), of=subjects),
        st.builds(Question, st.just("as_many"), of=subjects, as_=subjects),
        st.builds(Question, st.sampled_from(["color_at", "animal_at"]), position=positions),
    )
    offers = {"count": labels, "as_many": ("yes", "no"), "color_at": colors, "animal_at": animals}
    asked = [
        evolve(question, answers=draw(st.none() | _some(offers[question.kind])))
        for question in draw(st.lists(questions, min_size=2, max_size=8))
    ]
    rng = draw(st.randoms(use_true_random=True))
    cards = [Card(rng.choice(animals), rng.choice(colors), q) for q in islice(cycle(asked), 40)]
    return Deck(cards, animals, colors, labels)


class TropicoMachine(GameMachine):
    move_type = TropicoMove
    checks = INVARIANTS
    bots = KIT.testing.tempers
    rare_cases = KIT.testing.rare_cases

    @initialize(
        seating=st.sampled_from([(players, {}) for players in range(2, 9)]),
        rulings=rulings_of(KIT),
        tempers=tables_of(bots),
        components=st.none() | decks(),
        seed=SEEDS,
    )
    def set_up(self, **drawn):
        self.begin(**drawn)

    def new_game(self, seating, rulings, components, seed):
        return tropico.new_game(seating[0], seed=seed, components=components, rulings=rulings)

    @rule(
        seat=st.integers(-1, 8),
        answer=st.sampled_from(["yes", "no", "0", "1-2", "5+", "", "Red", *ANIMALS, *COLORS]),
        wait=st.integers(0, 5),
    )
    def try_any_action(self, seat, answer, wait):
        self.skip_ahead(wait)
        self.try_action(Answer(seat, answer))
