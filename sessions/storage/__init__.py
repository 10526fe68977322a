"""Reading and writing the database, and caching what was read."""
