"""Making a backup safe to play on, before it takes the place of the data."""
