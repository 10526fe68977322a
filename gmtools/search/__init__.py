"""The GM's search box, which finds anything in a campaign by its name or its words."""
