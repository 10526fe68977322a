"""The pages on which a GM adds, edits, updates and exports rule packs."""
