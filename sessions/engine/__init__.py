"""The pure core of the table. Nothing here imports Django or knows a ruleset."""
