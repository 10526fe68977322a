"""House rules that work with any ruleset.

In each package, `__init__` has the `panel`, any `overview`, `attack_offers` and `manoeuvres`, and
last the `AddOn`. Every other module has one job, and a small add-on needs none.
"""
