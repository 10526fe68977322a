"""The commands of `gmtools`, one in each module. A module's docstring is the command's help.

Models can be imported only once Django is set up, so `run` imports whatever needs them.
"""
