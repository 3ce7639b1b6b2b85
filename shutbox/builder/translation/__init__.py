"""Catalogs, and the English that they translate."""
