"""The rules that belong to no character, such as prep, downtime and the tournament.

Each package declares one module in its `__init__.py`. Beside that is a file for each of its jobs,
and `panels.py` for what it shows. A module with only one job keeps its panel in that job's file.
"""
