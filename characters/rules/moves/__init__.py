"""The moves that every ruleset shares."""
