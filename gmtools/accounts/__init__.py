"""Optional usernames and passwords, and getting a lost seat back."""
