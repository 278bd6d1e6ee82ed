"""Reading the logs and states that other engines of Costa Rica write."""
