"""This package reads users' files and values, and writes output safely."""
