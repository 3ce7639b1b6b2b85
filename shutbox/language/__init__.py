"""Words and numbers in the reader's language. Without a catalog, everything is English."""
