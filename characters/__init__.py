"""Characters and fights: their models, pages and rules."""
