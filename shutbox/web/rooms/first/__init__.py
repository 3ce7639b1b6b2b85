"""Protocol 1. A room that was made under it stays under it, so that old and new copies agree."""
