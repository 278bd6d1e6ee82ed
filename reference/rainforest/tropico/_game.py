"""A game of Tropico and its views. The spec's clauses decide everything."""

from typing import TYPE_CHECKING, Literal, Self, SupportsIndex, TypedDict

from attrs import astuple, field, frozen

from rainforest._engine.game import Game as BaseGame
from rainforest._engine.game import first_event
from rainforest._io.errors import BadInput
from rainforest.tropico import _formats
from rainforest.tropico._deck import UNKNOWN, UNKNOWN_QUESTION, Deck
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._pictures import game_svg, picture, view_svg
from rainforest_spec.tropico import ending, events, questions, refusals, turns, visibility
from rainforest_spec.tropico.state import Answer, State
from rainforest_spec.wording import Phrase, quoted


class Rulings(TypedDict, total=False):
    """The readings that `new_game` accepts. A ruling that is left out has its first reading."""

    as_many: Literal["equal", "at_least"]
    position_from: Literal["first_revealed", "top"]
    tie_play_on: Literal["everyone", "tied_only"]
    short_pile: Literal["credit_all", "seat_order"]
    empty_pile: Literal["most_cards", "no_winner"]


class AllRulings(TypedDict):
    """The reading of every ruling, as a game or a view reports them."""

    as_many: Literal["equal", "at_least"]
    position_from: Literal["first_revealed", "top"]
    tie_play_on: Literal["everyone", "tied_only"]
    short_pile: Literal["credit_all", "seat_order"]
    empty_pile: Literal["most_cards", "no_winner"]


@frozen
class View(visibility.View):
    """What a player can see of a game of Tropico at this moment.

    A view does not hold the covered animals. The events `Opened`, `Agreed` and `Checked` show them.

    Attributes:
        player: The seat whose view this is, or None for a spectator.
        question: The open question, or None once the game is over.
        offered: The answers that the open question offers.
        top: The `animal` and `color` on top of the Animals pile.
        pile_size: The number of cards in the Animals pile.
        draw_size: The number of cards in the draw pile.
        scores: The cards won, by seat.
        answered: The seats that have answered the open question.
        waiting: The seats that have yet to answer.
        own_answer: This player's answer, if it has been placed.
        winners: The seats that won. The tuple is empty until the game is over.
        question_number: The number of the open question, from 1, or None once the game is over.
        rulings: The reading in force for each ruling.
        components: The 40 cards of the box, sorted, or None if the game was not given them.
            `==` ignores this field.
    """

    question_number: int | None
    rulings: AllRulings = field(eq=lambda rulings: frozenset(rulings.items()))
    components: Deck | None = field(eq=False, repr=False)

    def _repr_svg_(self) -> str:
        return view_svg(self)


class Game(BaseGame[Answer, View, events.AnyEvent, State, Deck]):
    """One moment of a game of Tropico. `str(game)` describes the table, and shows no secret."""

    __slots__ = ()

    _name = "tropico"
    _action_types = (Answer,)
    _list_actions = staticmethod(turns.legal_actions)
    _play = staticmethod(turns.play)
    _why_illegal = staticmethod(refusals.why_illegal)
    _setup_json = staticmethod(_formats.setup_json)
    _components_json = staticmethod(_formats.components_json)
    _position_json = staticmethod(_formats.position_json)
    _action_json = staticmethod(_formats.action_json)

    if TYPE_CHECKING:

        @property
        def rulings(self) -> AllRulings:  # type: ignore[override]
            """The reading in force for each ruling."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that have yet to answer the open question. They may answer in any order."""
        return self._state.waiting

    @property
    def is_over(self) -> bool:
        """True if the game has ended."""
        return ending.is_over(self._state)

    @property
    def scores(self) -> tuple[int, ...]:
        """The number of cards that each seat has won."""
        return self._state.table.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. The tuple is empty until the game is over."""
        return self._state.table.winners or ()

    def _checked(self, action: Answer) -> Answer:
        """Return the answer if it is legal, or else raise `IllegalAction`.

        The result has no `question_number` if that was the open question's number.
        """
        if isinstance(action, Answer) and action.question_number == self._state.table.number:
            action = Answer(action.player, action.answer)
        return super()._checked(action)

    def _view(self, player: int | None) -> View:
        on_show = astuple(visibility.view(self._state, player), recurse=False)
        number = None if self.is_over else self._state.table.number
        known = (number, self.rulings, self._origin.components)
        return View(*on_show + known)

    def __phrase__(self) -> Phrase:
        return picture(self._view(None))

    def _repr_svg_(self) -> str:
        return game_svg(self, FORMATTER)


class PartlyKnownGame(Game):
    """A game in which some sides of cards are not known. Play stops where it needs such a side."""

    __slots__ = ()

    def legal_actions(self, player: SupportsIndex | None = None) -> tuple[Answer, ...]:
        """Return the legal actions. Raise `BadInput` if the log omits the open question."""
        if visibility.visible_question(self._state) == UNKNOWN_QUESTION:
            number = self._state.table.draw[0]
            raise BadInput(f"the question of deck[{number}] is asked here, but is not given")
        return super().legal_actions(player)

    def apply(self, action: Answer) -> Self:
        """Return the game after this answer.

        Raise `BadInput` if it leads to a check of the Animals pile, and the log omits an animal or
        a colour in that pile.
        """
        game = super().apply(action)
        if first_event(game.events, events.Checked):
            for number in self._state.table.pile:
                card = self._state.setup.deck[number]
                if UNKNOWN in (card.animal, card.color):
                    cause = f"the animal of deck[{number}] is shown in this check, but is not given"
                    raise BadInput(cause)
        return game


def right_answer(game: Game) -> str | None:
    """Return the right answer to the open question, as a player with a perfect memory knows it.

    The result is None once the game is over, and when no range holds the count. In a deck of your
    own, the question may not offer the right answer.

    Raises:
        BadInput: If the game's record leaves out the question or an animal of the pile.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Tropico, not {quoted(game)}")
    setup, pile = game._state.setup, game._state.table.pile
    if not (question := visibility.visible_question(game._state)):
        return None
    faces = visibility.shown_animals(setup, pile)
    if question == UNKNOWN_QUESTION or any(UNKNOWN in (f.animal, f.color) for f in faces):
        raise BadInput(
            "the question or an animal of the pile is not given; resample the game first"
        )
    return questions.right_answer(setup, question, pile)
