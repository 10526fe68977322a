"""The shared table: campaigns, seats, game sessions, the log and its live feed."""
