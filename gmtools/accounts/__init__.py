"""Optional usernames and passwords, and who may start a campaign."""
