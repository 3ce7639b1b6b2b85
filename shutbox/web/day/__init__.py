"""Today’s box: its result, its streak and its calendar."""
