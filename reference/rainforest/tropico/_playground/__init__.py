"""Tropico in the playground."""
