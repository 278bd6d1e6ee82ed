"""Reading records and judging them. A game is known here only through its `RecordPlugin`."""
