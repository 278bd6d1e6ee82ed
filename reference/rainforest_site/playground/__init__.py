"""The playground's Python. `session` runs in the browser, and `runtime` packs it for the site."""
