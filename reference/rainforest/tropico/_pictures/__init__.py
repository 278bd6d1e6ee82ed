"""Tropico as text and as SVG."""
