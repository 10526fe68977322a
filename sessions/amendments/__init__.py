"""Entries about earlier entries. The log is never edited, so each of these is appended."""
