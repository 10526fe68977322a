"""Where the data is kept: its folder, start-up, upgrades, backups and restores."""
