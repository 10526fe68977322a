"""The forms that moves generate, and the fields that they are made of."""
