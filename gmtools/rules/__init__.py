"""The rules that belong to no character, such as prep, downtime and the tournament.

Each package's `__init__.py` holds its panels and then declares its module. Beside that is a file
for each of its other jobs. A small module is that one file.
"""
