"""Rules that several rulesets or add-ons use. The core imports none of them."""
