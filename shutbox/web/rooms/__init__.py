"""Online play: the protocol, and what a room shows."""
