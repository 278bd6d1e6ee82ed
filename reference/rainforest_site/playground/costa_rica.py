"""Costa Rica in the playground: its controller, its score pad and a faulty log to try."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal, cast

from attrs import evolve

from rainforest import costa_rica
from rainforest._engine.ruleset import Seating
from rainforest._engine.terms import Terms, distance
from rainforest._games import GAMES
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Scenario
from rainforest.costa_rica import Game, Pass, Reveal, Take
from rainforest.costa_rica._drawings import ANIMALS, FORMATTER
from rainforest.costa_rica._pictures import game_svg
from rainforest.costa_rica._plugin import PLUGIN
from rainforest_site.playground.controller import (
    Controller,
    button,
    event_sentences,
    read_count,
    sentence,
    with_names,
)
from rainforest_spec.costa_rica import ending, scoring, winning
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.state import Cell, Pile, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES
from rainforest_spec.costa_rica.two_colors import herd_sizes, owner
from rainforest_spec.wording import Phrase, Seat, listed, listing


def faulty_example() -> Object:
    """Return the record of a bot game that ends with a player taking out of turn."""
    scenario = Scenario(bots=["careful"], seating=Seating(3, {}), seed=1)
    positions = play_scenario(GAMES["costa-rica"], scenario).positions[31:]
    game = next(game for game in positions if len(game.view(0).waiting) > 1)
    record, too_early = game.to_record(), game.view(0).waiting[1]
    record["steps"].append({"action": {"player": too_early, "type": "take"}})
    return record


def _with_noun(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 frog" or "2 frogs"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _sum(counts: Mapping[str, int], score_cap: str) -> str:
    """Return one colour's score as text, such as "1 for 1 frog + 3 for 2 toucans = 4"."""
    score = costa_rica.score(counts, score_cap=cast(Literal["seven", "none"], score_cap))
    parts = [
        f"{points} for {_with_noun(counts[name], name)}"
        for name, points in score.species.items()
        if points
    ]
    if score.bonus:
        sets = min(counts[name] for name in SPECIES)
        parts.append(f"{score.bonus} for {_with_noun(sets, 'full set')}")
    return f"{' + '.join(parts)} = {score}" if parts else "no animals = 0"


def _sums_by_seat(game: costa_rica.Game) -> list[dict[int, str]]:
    """Return, for each seat, a dict from each of its colours to text that adds up its score."""
    by_seat: list[dict[int, str]] = [{} for _ in range(game.players)]
    for color, counts in enumerate(scoring.herds(game.view(0).piles)):
        by_seat[owner(color, game.players)][color] = _sum(counts, game.rulings["score_cap"])
    return by_seat


def _tie_break(game: costa_rica.Game, terms: Terms) -> list[Object]:
    """Return a list of one sentence that explains the tie-break, or [] if there was no tie."""
    tied, counts = winning.top_scorers(game.scores), scoring.herds(game.view(0).piles)
    if len(tied) == 1:
        return []
    herds = {s: winning.largest_herd(herd_sizes(game._state.setup, counts, s)) for s in tied}
    sizes = listing(Phrase("{} has {}", Seat(seat), size) for seat, size in herds.items())
    text = f"The top score is tied. Most of one species: {terms.say(sizes)}."
    return [sentence(text, "costa-rica.winner.tie-break")]


def _score_breakdown(game: costa_rica.Game, terms: Terms) -> list[Object]:
    """Return a dict for each player's score and any tie-break: a `head` and its `lines`."""
    entries = []
    for seat, own in enumerate(_sums_by_seat(game)):
        lines = list(own.values())
        if len(own) > 1:
            lines = [f"With {terms.say_color(color)}: {each}" for color, each in own.items()]
        entries.append({"head": f"{terms.names[seat]}: {game.scores[seat]}", "lines": lines})
    ties = [{"head": "Tie-break", "lines": [each["text"]]} for each in _tie_break(game, terms)]
    return entries + ties


def _pile(counts: Mapping[str, Json], field: str, name: str) -> Pile:
    """Return one tile for each animal counted in the score calculator's form.

    A bad count raises `BadField`, with `field` in the input's name and the player's `name` in the
    message.
    """
    tiles: list[Tile] = []
    for terrain, pair in HABITATS.items():
        for species in pair:
            count = read_count(counts.get(species, 0), f"{species}-{field}", f"{name}, {species}")
            tiles += [Tile(terrain, (species,))] * count
    return tuple(tiles)


def score_pad(
    names: Sequence[str],
    piles: Sequence[Sequence[Json]],
    two_colors: bool,
    rulings: costa_rica.Rulings,
) -> Object:
    """Score a game from typed counts, and return JSON with scores, winners and explanations.

    `piles` has, for each player, the count of each species for each of that player's colours.
    """
    terms, players = with_names(FORMATTER, names), len(names)
    state = costa_rica.new_game(players, two_colors=two_colors, rulings=rulings)._state
    owners = [owner(color, players) for color in range(len(state.table.piles))]
    if list(map(len, piles)) != [owners.count(seat) for seat in range(players)]:
        raise BadInput("expected one pile for each colour of each player")
    by_color = []
    for color, seat in enumerate(owners):
        nth = owners[:color].count(seat)
        by_color.append(_pile(piles[seat][nth], f"{seat}-{nth}", terms.names[seat]))
    game = costa_rica.Game(*ending.finish(state, evolve(state.table, piles=tuple(by_color))))
    *scored, result = event_sentences(game.events, terms)
    return {
        "scores": game.scores,
        "winners": game.winners,
        "sums": [list(own.values()) for own in _sums_by_seat(game)],
        "lines": [*scored, *_tie_break(game, terms), result],
    }


_MOVES_IN_NEWS = 8


def _cell_key(cell: Cell) -> str:
    """Return a cell as the text `q,r`, which the SVG uses in its `data-cell` attributes."""
    return f"{cell[0]},{cell[1]}"


class CostaRicaController(Controller[Game, Reveal | Pass | Take]):
    """Runs Costa Rica. A click names only a cell, so this class infers the group or asks for it."""

    plugin = PLUGIN
    default_bot = "careful"
    scoring_rulings = ("score_cap", "two_color_tiebreak")
    commands: ClassVar = {"score-costa-rica": score_pad, "faulty-example": faulty_example}
    menu: ClassVar = {"species": ANIMALS}

    _chosen_group: int | None = None

    def play(self, action: Reveal | Pass | Take) -> None:
        super().play(action)
        self._chosen_group = None

    def rewind(self, index: int) -> str:
        self._chosen_group = None
        return super().rewind(index)

    def click(self, choice: Json) -> Object:
        if choice["type"] == "pass":
            return self.try_action(Pass(self.person))
        if choice["type"] == "take":
            return self.try_action(Take(self.person, choice["color"]))
        cell = (choice["at"][0], choice["at"][1])
        if "group" in choice:
            return self.try_action(Reveal(self.person, choice["group"], cell))
        return self._click_cell(cell)

    def _flips(self) -> list[Reveal]:
        """Return the flips that a person can make now, with the chosen group if there is one."""
        return [
            action
            for action in self.game.legal_actions()
            if isinstance(action, Reveal) and action.player in self.people
            if self._chosen_group in (None, action.group)
        ]

    def _click_cell(self, cell: Cell) -> Object:
        """Handle a click on a cell: select the group there, or try to flip the tile there.

        Return {} on success, or else JSON for the page: a refusal, or a prompt to choose among the
        groups that could flip the tile.
        """
        view = self.game.view(self.person)
        for group in view.groups:
            if group.at == cell:
                return self._choose_group(group.number, cell)
        groups = [flip.group for flip in self._flips() if flip.at == cell]
        if len(groups) > 1:
            choices = [{"type": "reveal", "at": list(cell), "group": n} for n in groups]
            return {
                "prompt": f"{self.formatter.names[self.person]}: flip it with which group?",
                "buttons": [button(f"Group {choice['group']}", choice) for choice in choices],
                "pointed": _cell_key(cell),
                "asks_for_group": True,
            }
        # If no group can flip it, guess: one beside it was meant, or the nearest of their own.
        own = {flip.group for flip in self._flips()}
        away = {group.number: distance(group.at, cell) for group in view.groups}
        likely = sorted(away, key=lambda n: (away[n] > 1, n not in own, away[n]))
        meant = [*groups, view.exploring, self._chosen_group, *likely, 0]
        number = next(number for number in meant if number is not None)
        refused = self.try_action(Reveal(self.person, number, cell))
        return refused and refused | {"pointed": _cell_key(cell)}

    def _choose_group(self, number: int, at: Cell) -> Object:
        """Select or deselect the group on cell `at`, and return {}.

        If the group cannot explore, return the rules' refusal as JSON for the page.
        """
        was, self._chosen_group = self._chosen_group, None
        if any(flip.group == number for flip in self._flips()):
            self._chosen_group = None if was == number else number
            return {}
        return self.try_action(Reveal(self.person, number, neighbours(at)[0]))

    def _prompt(self) -> str:
        """Return the line that says who is to act and what they can do."""
        if self.game.is_over:
            return ""
        (seat,) = self.game.to_act
        view, name = self.game.view(seat), self.formatter.names[seat]
        if self.bots[seat]:
            return f"{name} is to play."
        if view.forced:
            return f"{name}: you have to take. With which colour?"
        if view.waiting:
            return f"{name}: take {listed(str(tile) for _, tile in view.revealed)}, or pass?"
        if self._chosen_group is not None:
            return f"{name}: flip a marked tile with group {self._chosen_group}."
        return f"{name}: flip a marked tile."

    def _buttons(self) -> Iterator[Object]:
        """Yield a Take button for each of the person's colours, and a Pass button."""
        if self.game.is_over or not self.people:
            return
        seat, legal = self.person, self.game.legal_actions()
        colors = range(len(self.game.view(seat).piles))
        own = [color for color in colors if owner(color, self.game.players) == seat]
        for color in own:
            label = f"Take with {self.formatter.say_color(color)}" if len(own) > 1 else "Take"
            choice = {"type": "take", "color": color}
            yield button(label, choice, Take(seat, color) in legal, icon=f"explorer-{color}")
        yield button("Pass", {"type": "pass"}, Pass(seat) in legal)

    def _news(self) -> list[str]:
        """Return a paragraph for each recent move. The result is left out, as the prompt has it."""
        moves = [g.events[:-1] if g.is_over else g.events for g in self.games[-_MOVES_IN_NEWS:]]
        return [" ".join(map(self.formatter.say, events)) for events in moves]

    def game_screen(self) -> Object:
        game, view = self.game, self.game.view(0)
        labels = {cell: f"face-down {terrain}" for cell, terrain in view.face_down}
        labels |= {cell: str(tile) for cell, tile in view.revealed}
        labels |= {group.at: f"group {group.number}" for group in view.groups}
        return {
            "picture": game_svg(game, self.formatter, self.formatter.coordinates),
            "between_rounds": view.exploring is None,
            "prompt": self._prompt(),
            "buttons": list(self._buttons()),
            "coordinates": self.formatter.coordinates,
            "cells": {_cell_key(cell): label for cell, label in labels.items()},
            "marked": sorted({_cell_key(flip.at) for flip in self._flips()}),
            "news": self._news(),
            "history": self.history(),
            "breakdown": _score_breakdown(game, self.formatter) if game.is_over else [],
        }
