"""The pure core of the dashboard: the rules that belong to no character."""
