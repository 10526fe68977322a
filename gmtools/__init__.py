"""The GM's dashboard, and the project's wiring."""
