"""This module follows a Costa Rica log, which may omit fields and passes, or log forced takes."""

from itertools import combinations
from typing import ClassVar

from attrs import evolve

from rainforest._engine.arguments import as_parsed
from rainforest._engine.game import Origin
from rainforest._engine.rulings import clauses_in
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput, IllegalAction, RuleError, forbid, inside, within
from rainforest._io.values import (
    Json,
    Object,
    get,
    get_even_zero,
    integer,
    is_blank,
    remembering,
    shown,
    word,
)
from rainforest._records.log import Deal, Layout, Log, Options
from rainforest._records.plugin import RecordPlugin
from rainforest.costa_rica import _diagnosis
from rainforest.costa_rica._coverage import RARE_CASES, rulings_met
from rainforest.costa_rica._dealing import RULES, box_shortfall, read_components
from rainforest.costa_rica._formats import UNKNOWN
from rainforest.costa_rica._game import Game
from rainforest.costa_rica._log_setup import (
    action_entries,
    likely_grids,
    read_setup,
    read_step_tile,
)
from rainforest.costa_rica._state import FIELDS, POSITION_FIELDS, read_position
from rainforest_spec.costa_rica import events, refusals, tiles, visibility
from rainforest_spec.costa_rica.board import RADIUS, board_cells, neighbours
from rainforest_spec.costa_rica.offers import own_explorers
from rainforest_spec.costa_rica.state import Action, Cell, Pass, Reveal, Take, Tile
from rainforest_spec.costa_rica.tiles import TILES_IN_BOX
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Color, Phrase, Space, Word, listing

PASSES_OMITTED = "passes_omitted"
FORCED_TAKES_LOGGED = "forced_takes_logged"

_FIELDS_BY_TYPE = {
    "reveal": frozenset({"player", "type", "group", "at"}),
    "pass": frozenset({"player", "type"}),
    "take": frozenset({"player", "type", "color"}),
}
_ANY_CHOICE = range(6)

_CELLS = tuple(board_cells(RADIUS))
_TILES = Layout(
    "tile",
    "costa-rica.setup.deal",
    TILES_IN_BOX,
    places=tuple(map(Space, _CELLS)),
    neighbours=tuple(
        (i, j)
        for (i, one), (j, other) in combinations(enumerate(_CELLS), 2)
        if other in neighbours(one)
    ),
)
_TERRAINS = evolve(_TILES, noun="terrain")
"""The layout for a setup that gives every tile's terrain, but not every tile's animals."""

_Meanings = dict[int, Action]
"""The actions that a logged action could mean, by the group or colour that it leaves out."""


def _read_logged(value: Json, terms: Terms, literal: bool) -> _Meanings:
    """Parse a logged action into the actions that it can stand for, keyed by group or colour.

    A flip without a group, or a take without a colour, stands for one action for each choice. With
    `literal`, no field may be left out. A pass has the key 0. `terms` translates the log's names
    for players and cells.
    """
    entries = action_entries(value)
    kind = get(entries, "type", word, _FIELDS_BY_TYPE, "type of action")
    others = entries.keys() - _FIELDS_BY_TYPE[kind]
    if strays := [name for name in others if not is_blank(entries[name])]:
        raise BadInput(f"a {kind} has no field {shown(min(strays))}")
    player = get_even_zero(entries, "player", terms.seat)
    if kind == "pass":
        return {0: Pass(player)}
    key, read = ("color", terms.color) if kind == "take" else ("group", integer)
    is_given = literal or entries.get(key) is not None
    choices = [get_even_zero(entries, key, read)] if is_given else _ANY_CHOICE
    if kind == "take":
        return {color: Take(player, color) for color in choices}
    at = get(entries, "at", terms.cells.read)
    return {group: Reveal(player, group, at) for group in choices}


def action_from_json(value: object) -> Action:
    """Parse an action from the JSON that `to_json` wrote, without checking that it is legal.

    Raises:
        BadInput: If this is not an action, or a field is missing.
    """
    (action,) = _read_logged(as_parsed(value), Terms(), literal=True).values()
    return action


class CostaRicaLog(Log[Game]):
    """This is the reference's copy of another engine's game of Costa Rica."""

    position_fields = POSITION_FIELDS
    checked_fields: ClassVar = {
        "over": "costa-rica.end.no-explorers",
        "scores": "costa-rica.score.total",
        "winners": "costa-rica.winner.points",
        "legal": "costa-rica.turn.choices",
    }

    def __init__(self, setup: Json, steps: list[Json], options: Options) -> None:
        with within("setup"):
            game, terms, self._seen = read_setup(setup, steps, options)
        super().__init__(game, terms, options)
        self._read = remembering(_read_logged, terms, options.literal)
        self._read_tile = remembering(read_step_tile, options.terms)
        self._forced_take_logged_in: Game | None = None
        self._boxes = [box] if (box := options.components.get(Game._name)) else []
        if any(not tile.animals for tile in game._state.setup.tiles.values()):
            self.unknown.append("tiles that were never flipped")

    def deal(self) -> Deal | None:
        setup = self.start._state.setup
        box = self._boxes[0] if self._boxes else ()
        tiles = tuple(setup.tiles[cell] for cell in _CELLS)
        if all(tile.animals for tile in tiles):
            return Deal(_TILES, tiles, tuple(box), setup.first)
        if UNKNOWN in tiles:
            return None
        dealt, held = (tuple(Word(tile.terrain) for tile in some) for some in (tiles, box))
        return Deal(_TERRAINS, dealt, held, setup.first)

    def use_components(self, value: Json) -> None:
        box = read_components(value, self.options.terms)
        forbid(box_shortfall(list(self._seen.values()), box))
        self._boxes.append(box)
        self.start = self.game = self.game._dealt_from(box)

    def at_position(self, position: Object) -> Game:
        state = read_position(position, self.game._state.setup, self)
        # A tile that a later step flips is checked at that step.
        self._seen |= {at: t for at, t in state.setup.tiles.items() if at not in state.face_down}
        for box in self._boxes:
            forbid(box_shortfall(list(self._seen.values()), box))
        return self.game._starting_at(Origin(state, (), self.game._origin.components, True))

    def _complete(self, meanings: _Meanings) -> Action:
        """Return the legal one of the actions that an incomplete log entry can stand for.

        If none is legal, the result is the one whose refusal is clearest. If several are legal,
        `BadInput` is raised.
        """
        if len(meanings) == 1:
            (action,) = meanings.values()
            return action
        legal = self.game.legal_actions()
        choices = [choice for choice, action in meanings.items() if action in legal]
        if len(choices) > 1:
            is_take = isinstance(meanings[0], Take)
            named = (Color(choice) if is_take else f"group {choice}" for choice in choices)
            key, either = "color" if is_take else "group", self.terms.say(listing(named, "or"))
            raise BadInput(f"this has two meanings: it could be {either}; add {shown(key)}")
        return meanings[choices[0] if choices else self._nearest_choice(meanings[0])]

    def _nearest_choice(self, action: Action) -> int:
        """Return the group or colour that the player most likely meant, for an illegal action.

        The log left that field out, and this choice gives the clearest reason for refusing the
        action.
        """
        state = self.game._state
        groups = [state.round.group] if state.round else state.table.groups
        own = {g: own_explorers(action.player, g.explorers, state.setup.players) for g in groups}
        if not isinstance(action, Reveal):
            return next((colors[0] for colors in own.values() if colors), 0)
        ranked = sorted(groups, key=lambda g: (action.at not in neighbours(g.at), not own[g]))
        return ranked[0].number if ranked else 0

    def read_action(self, value: Json) -> Action:
        return self._complete(self._read(value))

    def play(self, step: Object) -> None:
        meanings = get(step, "action", self._read)
        tile = None if is_blank(step.get("tile")) else get(step, "tile", self._read_tile)
        if tile and not all(isinstance(action, Reveal) for action in meanings.values()):
            raise BadInput('only a reveal has a "tile" beside it')
        # No quirk bears on an action that is legal as it stands.
        if (quirks := self.options.quirks) and not self._is_legal(meanings):
            for action in self._passes_before(meanings) if PASSES_OMITTED in quirks else ():
                self._infer(action)
            if self._is_logged_forced_take(self.game, meanings):
                self._forced_take_logged_in = self.game
                self.inferred["forced takes"] += 1
                self.quirks_used.add(FORCED_TAKES_LOGGED)
                return
        try:
            action = self._complete(meanings)
        except BadInput as error:
            raise inside(error, "action") from None
        if tile and isinstance(action, Reveal) and action in self.game.legal_actions():
            self._check_tile(action.at, tile)
        self.apply(action)

    def _is_legal(self, meanings: _Meanings) -> bool:
        """Return True if any of the actions that a log entry can stand for is legal now."""
        legal = self.game.legal_actions()
        return any(action in legal for action in meanings.values())

    def reach_end(self) -> None:
        if PASSES_OMITTED in self.options.quirks:
            ahead = self._ahead()
            if ahead[-1][1].is_over:
                for action in ahead[-1][0]:
                    self._infer(action)

    def _infer(self, action: Action) -> None:
        """Play a pass that the log left out, and add it to the tally of inferred passes."""
        self.apply(action, inferred=True)
        self.inferred["passes"] += 1
        self.quirks_used.add(PASSES_OMITTED)

    def _ahead(self) -> list[tuple[list[Action], Game]]:
        """Return (passes, game after them) for 0, 1, 2 and more passes, as far as is legal."""
        ahead: list[tuple[list[Action], Game]] = [([], self.game)]
        while isinstance(last := next(reversed(ahead[-1][1].legal_actions()), None), Pass):
            ahead.append(([*ahead[-1][0], last], ahead[-1][1].apply(last)))
            self.tried.append(ahead[-1][1])
        return ahead

    def _passes_before(self, meanings: _Meanings) -> list[Action]:
        """Return the fewest passes after which a log entry's action is legal.

        `meanings` holds the actions that the entry can stand for. If no passes make one legal, the
        result is every possible pass for a flip, and otherwise the passes that bring the player's
        turn, if any do.
        """
        ahead = self._ahead()
        possible = set(meanings.values())
        for passes, game in ahead:
            if self._is_logged_forced_take(game, meanings) or not possible.isdisjoint(
                game.legal_actions()
            ):
                return passes
        action = possible.pop()
        if isinstance(action, Reveal):
            return ahead[-1][0]
        return next((passes for passes, game in ahead if action.player in game.to_act), [])

    def _is_logged_forced_take(self, game: Game, meanings: _Meanings) -> bool:
        """Return True if a log entry only repeats a forced take that `game` has just made itself.

        `meanings` holds the actions that the entry can stand for. The result is False unless the
        log is declared to list forced takes.
        """
        if FORCED_TAKES_LOGGED not in self.options.quirks or game is self._forced_take_logged_in:
            return False
        forced = any(isinstance(e, events.SecondThreat | events.DeadEnd) for e in game.events)
        takes = (Take(e.player, e.color) for e in game.events if isinstance(e, events.Taken))
        return forced and any(take in meanings.values() for take in takes)

    def _check_tile(self, cell: Cell, tile: Tile) -> None:
        """Check the tile that a log says was flipped at `cell`, and remember it.

        Raise if the tile is invalid, differs from the setup's tile there, or is not left in the
        box.
        """
        dealt = self._seen.get(cell, UNKNOWN)
        if fault := refusals.tile_refusal(tile):
            raise IllegalAction(fault.clause, fault.reason)
        if dealt != UNKNOWN and (dealt != tile if dealt.animals else dealt.terrain != tile.terrain):
            there = dealt if dealt.animals else Word(dealt.terrain)
            reason = Phrase("It shows {}, but the setup has {} there.", tile, there)
            raise RuleError("costa-rica.explore.flip", reason)
        self._seen[cell] = tile
        for box in self._boxes:
            if fault := box_shortfall(list(self._seen.values()), box):
                raise RuleError(fault.clause, fault.reason)


_UNSEEN: tuple[ClauseId, ...] = ("costa-rica.setup.deal", "costa-rica.turn.choices")
"""Besides those about components and views, the clauses that ordinary logs cannot show."""

RECORDS = RecordPlugin(
    RULES,
    diagnosis=_diagnosis,
    open=CostaRicaLog,
    fields=FIELDS,
    quirks=(PASSES_OMITTED, FORCED_TAKES_LOGGED),
    rare_cases=RARE_CASES,
    unobservable=(*(each.id for each in clauses_in(tiles) + clauses_in(visibility)), *_UNSEEN),
    grid_clause="costa-rica.board.hexagon",
    likely_grids=likely_grids,
    rulings_met=rulings_met,
)
