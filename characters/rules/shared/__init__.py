"""These rules are used by several rulesets or add-ons, and belong to none of them."""
