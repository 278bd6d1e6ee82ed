"""Finding the rule that answers a player's question, for the site and for `rainforest explain`."""

from rainforest._search.ranking import rules_for, search_data

__all__ = ["rules_for", "search_data"]
