"""The engine in other libraries' terms: import `open_spiel` or `pettingzoo` from here."""

__all__: list[str] = []
