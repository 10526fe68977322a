"""The server process around Django: its threads, its log, its open files and its network."""
