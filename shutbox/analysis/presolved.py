"""Answers for the site's own box. The build fills this in, so that two players never wait."""

LAST_SEAT: dict[str, dict[tuple[bool, int], tuple[int, int]]] = {}
"""By the rules' `repr`, whether a shut box wins, and the score to beat: the chance of winning."""
