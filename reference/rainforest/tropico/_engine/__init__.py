"""Playing Tropico: the game, its deal, its components and its bots."""
