"""At the table, a player goes by the colour of their explorers."""

from rainforest._core.terms import PlayersVoice
from rainforest.costa_rica._pictures.drawings import EXPLORERS

VOICE = PlayersVoice(names=tuple(map(str.capitalize, EXPLORERS)), colors=tuple(EXPLORERS))
