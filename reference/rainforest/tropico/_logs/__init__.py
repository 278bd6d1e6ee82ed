"""Reading the logs and states that other engines of Tropico write."""
