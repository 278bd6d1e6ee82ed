"""Reading users' files and JSON values, writing output safely, and running work in parallel."""
