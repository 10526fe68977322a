"""A pack as a file: checking one in full, listing what it brings, exporting one, and trying it.

`characters.rules.packs` reads and compiles a pack. These also need every ruleset, and prep.
"""
