"""Keeping the data in PostgreSQL. Only `base` needs psycopg, which is an extra."""
