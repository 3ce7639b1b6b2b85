"""What the articles quote, from the solver."""
