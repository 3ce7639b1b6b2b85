"""A match being played: the page's actions, and the view that it draws."""
