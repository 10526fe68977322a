"""Fights: attacks and their damage, foes, and the order of turns."""
