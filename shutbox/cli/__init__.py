"""The `shutbox` command."""
