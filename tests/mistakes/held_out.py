"""Mistakes that nothing was tuned on."""

HELD_OUT = []
