"""Costa Rica on the page: clicks on the board, and the buttons beside it."""

from collections.abc import Iterator
from typing import ClassVar

from rainforest._core.coordinates import distance
from rainforest._core.table import Table, button
from rainforest._core.values import Json, Object
from rainforest.costa_rica import Game, Pass, Reveal, Take
from rainforest.costa_rica._pictures.drawings import ANIMALS
from rainforest.costa_rica._pictures.svg import game_svg
from rainforest.costa_rica._playground.example import faulty_example
from rainforest.costa_rica._playground.score_pad import score_pad
from rainforest.costa_rica._playground.working import working
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.state import Cell
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.wording import listed

_RECENT = 8
"""How many of the last moves the news tells of."""


def _key(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


class CostaRicaTable(Table[Game]):
    """A click names only a cell, so the group is worked out, or asked for."""

    usual_bot = "careful"
    rulings_that_score = ("score_cap", "two_color_tiebreak")
    commands: ClassVar = {"score-costa-rica": score_pad, "faulty-example": faulty_example}
    menu: ClassVar = {"species": ANIMALS}

    _chosen_group: int | None = None

    def play(self, action: Reveal | Pass | Take) -> None:
        super().play(action)
        self._chosen_group = None

    def go_back(self, index: int) -> str:
        self._chosen_group = None
        return super().go_back(index)

    def click(self, choice: Json) -> Object:
        if choice["type"] == "pass":
            return self.attempt(Pass(self.person))
        if choice["type"] == "take":
            return self.attempt(Take(self.person, choice["color"]))
        cell = (choice["at"][0], choice["at"][1])
        if "group" in choice:
            return self.attempt(Reveal(self.person, choice["group"], cell))
        return self._point_at(cell)

    def _flips(self) -> list[Reveal]:
        """The flips that a person can make now, with the chosen group if there is one."""
        return [
            action
            for action in self.game.legal_actions()
            if isinstance(action, Reveal) and action.player in self.people
            if self._chosen_group in (None, action.group)
        ]

    def _point_at(self, cell: Cell) -> Object:
        view = self.game.view(self.person)
        for group in view.groups:
            if group.at == cell:
                return self._choose(group.number, cell)
        groups = [flip.group for flip in self._flips() if flip.at == cell]
        if len(groups) > 1:
            choices = [{"type": "reveal", "at": list(cell), "group": n} for n in groups]
            return {
                "prompt": f"{self.voice.names[self.person]}: flip it with which group?",
                "buttons": [button(f"Group {choice['group']}", choice) for choice in choices],
                "pointed": _key(cell),
                "asks": True,
            }
        # If no group can flip it, guess: one beside it was meant, or the nearest of their own.
        own = {flip.group for flip in self._flips()}
        away = {group.number: distance(group.at, cell) for group in view.groups}
        likely = sorted(away, key=lambda n: (away[n] > 1, n not in own, away[n]))
        meant = [*groups, view.exploring, self._chosen_group, *likely, 0]
        number = next(number for number in meant if number is not None)
        refused = self.attempt(Reveal(self.person, number, cell))
        return refused and refused | {"pointed": _key(cell)}

    def _choose(self, number: int, at: Cell) -> Object:
        """Choose a group, or let go of it. If it cannot explore, find out why by trying."""
        was, self._chosen_group = self._chosen_group, None
        if any(flip.group == number for flip in self._flips()):
            self._chosen_group = None if was == number else number
            return {}
        return self.attempt(Reveal(self.person, number, neighbours(at)[0]))

    def _prompt(self) -> str:
        if self.game.is_over:
            return ""
        (seat,) = self.game.to_act
        view, name = self.game.view(seat), self.voice.names[seat]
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
        if self.game.is_over or not self.people:
            return
        seat, legal = self.person, self.game.legal_actions()
        colors = range(len(self.game.view(seat).piles))
        own = [color for color in colors if owner(color, self.game.players) == seat]
        for color in own:
            label = f"Take with {self.voice.say_color(color)}" if len(own) > 1 else "Take"
            choice = {"type": "take", "color": color}
            yield button(label, choice, Take(seat, color) in legal, sign=f"explorer-{color}")
        yield button("Pass", {"type": "pass"}, Pass(seat) in legal)

    def _news(self) -> list[str]:
        """A paragraph for each of the last moves. The result is left to the prompt."""
        moves = [g.events[:-1] if g.is_over else g.events for g in self.games[-_RECENT:]]
        return [" ".join(map(self.voice.say, events)) for events in moves]

    def own_scene(self) -> Object:
        game, view = self.game, self.game.view(0)
        labels = {cell: f"face-down {terrain}" for cell, terrain in view.face_down}
        labels |= {cell: str(tile) for cell, tile in view.revealed}
        labels |= {group.at: f"group {group.number}" for group in view.groups}
        return {
            "picture": game_svg(game, self.voice, self.voice.coordinates),
            "lingers": view.exploring is None,
            "prompt": self._prompt(),
            "buttons": list(self._buttons()),
            "coordinates": self.voice.coordinates,
            "cells": {_key(cell): label for cell, label in labels.items()},
            "marked": sorted({_key(flip.at) for flip in self._flips()}),
            "news": self._news(),
            "history": self.history(),
            "working": working(game, self.voice) if game.is_over else [],
        }
