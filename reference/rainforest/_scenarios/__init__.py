"""This package describes the games with which an engine is tested, and plays them.

A `Scenario` says how to set up a game and which bots play. `play_scenario` turns a scenario into a
`Playthrough`, which has every position. Each game lists its own scenarios in its `scenarios.toml`.
"""
