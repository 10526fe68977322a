"""One module for each command of `gmtools`. Its docstring is its help."""
