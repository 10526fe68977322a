"""The project's wiring, its commands, and the pages and rules that belong to no character."""
