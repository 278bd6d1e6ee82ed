"""Testing an engine against the rules."""
