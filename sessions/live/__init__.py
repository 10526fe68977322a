"""The live feed. The log is the queue: a stream is woken, and reads past its own cursor."""
