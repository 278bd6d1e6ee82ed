"""The players have no pieces of their own, so they go by letters."""

from string import ascii_uppercase

from rainforest._core.terms import PlayersVoice
from rainforest_spec.tropico.setup import player_counts

_LETTERS = ascii_uppercase[: max(player_counts())]

VOICE = PlayersVoice(names=tuple(f"Player {letter}" for letter in _LETTERS))
