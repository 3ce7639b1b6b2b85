"""Views made at build time, for play before Python has loaded."""
