"""Costa Rica as text and as SVG."""
