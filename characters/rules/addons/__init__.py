"""House rules that work with any ruleset."""
