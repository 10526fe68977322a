"""What the log's entries hold, and what is worked out from them: undo, proof and recaps."""
