"""Fights: foes, the order of turns, and the moves and panels that run them."""
