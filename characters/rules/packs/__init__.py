"""Packs: rules and content in one TOML file, which compile to a module like any other."""
