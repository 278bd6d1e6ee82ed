"""Both games: an engine omits empty fields, as Go's `omitempty` does, and one is wrongly empty."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


class OmitsEmptyFields:
    """Leaves every empty list out of the state, which by itself is allowed."""

    def state(self, required_only):
        return {name: it for name, it in super().state(required_only).items() if it != []}


@breaks("offers.pass")
class RevealedOmittedOnceAllHavePassed(OmitsEmptyFields, CostaRica):
    """The list of revealed tiles is cleared for as long as the leader has to flip."""

    def details(self):
        return super().details() | ({} if self.waiting else {"revealed": []})


@breaks("answer.face-down")
class AnsweredOmittedForSeatZeroAlone(OmitsEmptyFields, Tropico):
    """The seats that have answered are listed only if one is truthy, which seat 0 is not."""

    def details(self):
        return super().details() | ({} if any(self.answers) else {"answered": []})


@breaks("end.empty-pile", ruling=True)
class SharedWinnersOmitted(OmitsEmptyFields, Tropico):
    """The winners are filled in only if there is just one."""

    def winners(self):
        return self.result if len(self.result) == 1 else []
