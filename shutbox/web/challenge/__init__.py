"""A finished solo match as a link, for a friend to play on the same dice."""
