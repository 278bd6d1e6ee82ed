"""This package finds, reads and judges the records of games that other engines played."""
