"""Learning the game: the review, the advisor, practice and the lesson."""
