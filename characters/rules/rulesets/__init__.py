"""The games. A campaign plays exactly one."""
