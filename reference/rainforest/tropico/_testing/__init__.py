"""The games and actions with which an engine of Tropico is put to the test."""
