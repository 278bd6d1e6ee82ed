"""Tropico for the adapters."""
