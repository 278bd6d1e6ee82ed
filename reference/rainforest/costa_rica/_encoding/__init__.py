"""Costa Rica for the adapters."""
