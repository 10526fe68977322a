"""House rules that work with any ruleset.

In each package, `__init__` has the `panel`, any `overview`, `arms` and `manoeuvres`, and last the
`AddOn`. Every other module is one job, and a small add-on has none. `effects` is shared by all.
"""
