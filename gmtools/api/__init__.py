"""The JSON API, for bots and overlays."""
