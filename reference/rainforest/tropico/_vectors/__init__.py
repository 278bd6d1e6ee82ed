"""The notation in which the vectors of Tropico are written."""
