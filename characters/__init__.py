"""The sheets: their models, their creation and their pages."""
