"""The middleware for static files, hosts, limits, outages and the session cookie."""
