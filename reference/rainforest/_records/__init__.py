"""This package compares games with the rules, whether they come from a log or a live engine."""
