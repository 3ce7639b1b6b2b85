"""The build from top to bottom, and the server for its result."""
