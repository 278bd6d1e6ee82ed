"""Costa Rica in the playground."""
