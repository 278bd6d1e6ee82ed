"""The games and actions with which an engine of Costa Rica is put to the test."""
