"""Setting a match up: the ways to play, the rules and the players."""
