"""The game engine: dice, moves, odds and the log. It imports no Django and knows no ruleset.

A button on a page is an `Offer` of a `Move`. Tapping it sends a `SentMove`, which holds only ids
and typed text. Checked against the scene, that becomes a `BoundMove`. Running it gives the move's
rule a `Play`, which collects the lines and changes for one entry in the log.
"""
