"""The thirteen techniques, by what they do: strike, change the body, or make other bodies."""
