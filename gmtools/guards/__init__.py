"""What protects the server: the host check, the limits' settings, outages and quiet logs."""
