"""The notation in which the vectors of Costa Rica are written."""
