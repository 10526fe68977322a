"""The pure core of the sheets: what a character is, and every rule that touches one."""
