"""Running a move: checking it, rehearsing it for odds, and tidying what it did."""
