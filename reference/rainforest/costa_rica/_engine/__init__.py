"""Playing Costa Rica: the game, its deal, its components and its bots."""
