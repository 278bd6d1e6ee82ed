"""This package checks users' files of records, for `check`, `deals`, `replay` and the playground.

`source` splits files into entries, and `verdict` judges one entry and adds hints. `check` and
`deals` do that for a whole run, and `frames` turns a judged record into the steps of a replay.
"""
