"""Signs of wrong scores and wrong winners."""

from rainforest._records.diagnosis import Mismatch, sign
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events, scoring
from rainforest_spec.costa_rica.state import Pile, Tile
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.winning import top_scorers, winners

_SHORT_INTEGER = 2**7
_ONE_SET = scoring.set_bonus(dict.fromkeys(SPECIES, 1))


class WrongScore(Symptoms):
    """The first signs are mistakes that would give exactly the score that was found."""

    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(mismatch)
        right, found = self.game.scores, self.found.get("scores", {})
        seat = next((seat for seat, due in enumerate(right) if found.get(seat, due) != due), 0)
        self.seat, self.score = seat, found.get(seat, right[seat])
        self.excess = self.score - right[seat]
        piles = enumerate(self.state.table.piles)
        self.piles = [pile for color, pile in piles if owner(color, self.game.players) == seat]

    def applies(self) -> object:
        return self.excess and self.round_is_over()

    def worth(self, *piles: Pile) -> int:
        cap = self.state.setup.rulings["score_cap"]
        return sum(scoring.pile_points(herds, cap) for herds in scoring.herds(piles))

    @sign("costa-rica.end.count-up", "final-scores-miss-a-forced-take")
    def as_before_last_round(self) -> object:
        """The final scores leave out the last round, although earlier ones were counted."""
        found = tuple(self.found["scores"].values())
        return self.game.is_over and any(found) and found == self.previous.scores

    @sign("costa-rica.cut-off.no-tile", "cut-off-explorers-cost-a-point")
    def changed_by_cut_off(self) -> object:
        """Being cut off gains or costs points, for a player who took nothing in that round."""
        lost = [event.group for event in self.game.events if isinstance(event, events.CutOff)]
        has_taken = self.taken and self.taken.player == self.seat
        # With scores at the end alone, the last round need not be the one that went wrong.
        return "animals" in self.found and self.seat in self.members(*lost) and not has_taken

    @sign("costa-rica.threats.single", "single-threat-scores-nothing")
    def as_if_without_threats(self) -> object:
        """The animals on a lone threat tile earn nothing."""
        safe = (tuple(tile for tile in pile if not tile.threat) for pile in self.piles)
        return self.score == self.worth(*safe)

    @sign("costa-rica.score.animals", "tiles-counted")
    def as_if_without_pairs(self) -> object:
        """A tile with two animals counts as one of them, or as two of the same."""
        misreadings = [
            [
                tuple(Tile(t.terrain, (t.animals[side],) * min(most, len(t.animals))) for t in pile)
                for pile in self.piles
            ]
            for side in (0, -1)
            for most in (1, 2)
        ]
        return any(self.score == self.worth(*piles) for piles in misreadings)

    @sign("costa-rica.two-colors.score", "colors-pooled-for-sets")
    def as_if_one_pile(self) -> object:
        """A player's two piles are put together, for species or for sets, or one is left out."""
        pooled = sum(self.piles, ())
        together, *apart = map(scoring.set_bonus, scoring.herds([pooled, *self.piles]))
        totals = map(self.worth, [pooled, *self.piles])
        return self.score in totals or self.excess == together - sum(apart)

    @sign("costa-rica.score.total", "pile-points-in-seven-bits")
    def overflowed(self) -> object:
        """The points wrap round, or stop at the most that a short integer holds."""
        return self.excess % _SHORT_INTEGER == 0 or (
            self.excess < 0 and self.score % _SHORT_INTEGER == _SHORT_INTEGER - 1
        )

    @sign("costa-rica.score.sets", "one-set-at-most")
    def off_by_whole_sets(self) -> object:
        """The sets are miscounted."""
        return self.excess % _ONE_SET == 0

    @sign("costa-rica.score.total", "one-species-unscored")
    def as_if_without_a_species(self) -> object:
        """The points of one species are left out of the sum."""
        cap, herds = self.state.setup.rulings["score_cap"], scoring.herds(self.piles)
        return any(
            -self.excess == sum(scoring.species_points(size) for size in sizes)
            for name in SPECIES
            for sizes in [[scoring.animals_that_score(herd[name], cap) for herd in herds]]
        )

    @sign("costa-rica.score.cap", "eighth-animal-scores-nothing")
    def with_large_herd(self) -> object:
        """A herd that runs past the table of points is scored wrongly."""
        return any(map(scoring.runs_past_table, scoring.herds(self.piles)))

    @sign("costa-rica.score.sets", "sets-use-up-animals")
    def with_set(self) -> object:
        """A set changes what its animals earn."""
        return any(map(scoring.set_bonus, scoring.herds(self.piles)))

    @sign("costa-rica.threats.discard", "both-threats-kept")
    def high_after_discard(self) -> object:
        """Tiles that a second threat discards are scored, in piles that are not reported."""
        return "animals" not in self.found and self.state.table.discarded and self.excess > 0

    @sign("costa-rica.threats.leader-keeps", "safe-tiles-lost")
    def low_after_discard(self) -> object:
        """Tiles that a second threat spares are not scored, in piles that are not reported."""
        return "animals" not in self.found and self.state.table.discarded and self.excess < 0

    @sign("costa-rica.score.species", "table-linear")
    def any_other_score(self) -> object:
        """The table of points is misread, which any wrong score may mean."""
        return True


class WrongWinners(Symptoms):
    def applies(self) -> object:
        return "winners" in self.wrong and self.game.is_over and self.round_is_over()

    def is_tie(self) -> bool:
        return self.game.scores.count(max(self.game.scores)) > 1

    @sign("costa-rica.winner.points", "scores-compared-as-text")
    def without_tie(self) -> object:
        """The highest score does not win."""
        return not self.is_tie()

    @sign("costa-rica.winner.tie-break", "tie-break-among-all")
    def outsider_wins(self) -> object:
        """Somebody with fewer points takes part in the tie-break."""
        top = top_scorers(self.game.scores)
        return self.is_tie() and not set(self.found["winners"]).issubset(top)

    @sign("costa-rica.winner.shared", "shared-win-to-first-seat")
    def too_few(self) -> object:
        """Players whom the tie-break cannot part do not all win."""
        return set(self.found["winners"]) < set(self.game.winners)

    @sign("costa-rica.winner.largest-herd", "tie-break-capped")
    def tie_with_large_herd(self) -> object:
        """The tie-break does not count the whole of a large herd."""
        capped = [
            {name: scoring.animals_that_score(size, "seven") for name, size in herd.items()}
            for herd in scoring.herds(self.state.table.piles)
        ]
        if_capped = winners(self.state.setup, capped, self.game.scores)
        return set(self.found["winners"]) == set(if_capped)

    @sign("costa-rica.winner.tie-break", "tie-break-on-all-animals")
    def with_tie(self) -> object:
        """A tie is broken by another measure, or among the wrong players."""
        return self.is_tie()
