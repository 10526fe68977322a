"""Exports and imports of campaigns and characters."""
