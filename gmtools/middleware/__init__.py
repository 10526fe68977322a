"""The middleware that checks hosts and limits, reports outages and picks the session cookie."""
