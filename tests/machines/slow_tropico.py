"""Tropico's questions and scores, worked out a second time and the slow way."""

from functools import cache

from rainforest.tropico import Answer


def question(state):
    return state.setup.deck[state.table.draw[0]].question


def counts_in(label):
    """Every count that a range stands for, as far as a pile can reach."""
    ends = label.replace("+", "-40").split("-")
    return range(int(ends[0]), int(ends[-1]) + 1)


def true_answers(state):
    """The answers that are true of the Animals pile. There is one, or none in a gap."""
    setup, asked, pile = state.setup, question(state), state.table.pile
    if asked.kind in ("color_at", "animal_at"):
        in_order = pile[::-1] if setup.rulings["position_from"] == "top" else pile
        card = setup.deck[in_order[asked.position - 1]]
        return {card.color if asked.kind == "color_at" else card.animal}
    words = [word for n in pile for word in (setup.deck[n].animal, setup.deck[n].color)]
    count = words.count(asked.of)
    if asked.kind == "count":
        return {label for label in setup.answer_card.ranges if count in counts_in(label)}
    more = count - words.count(asked.as_)
    return {"yes" if more == 0 or (more > 0 and setup.rulings["as_many"] == "at_least") else "no"}


def right_players(move):
    true = true_answers(move.before)
    return sorted(seat for seat, said in move.answers.items() if said in true)


def on_offer(state):
    asked, words = question(state), state.setup.answer_card
    by_kind = {"count": words.ranges, "color_at": words.colors, "animal_at": words.animals}
    return asked.answers or by_kind.get(asked.kind, ("yes", "no"))


def unbeaten(scores):
    """The seats that nobody is ahead of."""
    return [seat for seat, own in enumerate(scores) if not any(other > own for other in scores)]


def has_outright_winner(scores):
    *_, second, first = sorted(scores)
    return first > 4 and first > second


def seats_asked(state):
    scores = state.table.scores
    if state.setup.rulings["tie_play_on"] == "tied_only" and any(score > 4 for score in scores):
        return unbeaten(scores)
    return range(len(scores))


def allowed(state):
    """The actions that the rules allow."""
    if has_outright_winner(state.table.scores) or not state.table.draw:
        return set()
    owing = [seat for seat in seats_asked(state) if state.answers[seat] is None]
    return {Answer(seat, answer) for seat in owing for answer in on_offer(state)}


@cache
def near_misses(players, words):
    """An answer of each kind from each seat, and from the seat that is not there."""
    answers = ("yes", words.animals[-1], words.colors[-1], words.ranges[-1])
    return [Answer(seat, answer) for seat in range(players + 1) for answer in answers]
