"""Packs: rules and content in one TOML file, which compile to a module like any other.

`reading` turns a text into the structs of `schema`, with `shapes` to find its `faults`. `lists` and
`foes` fit its rows to one game, through that game's own `forms`, and `compiling` makes the module.
`writing` goes the other way. A pack that is a whole game also needs `games`. `caching` keeps
what is made from a text.
"""
