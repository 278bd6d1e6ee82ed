"""The builder of the site, and the playground that runs on it. Neither is in the wheel."""
