"""Leaderboards: which of the papers' figures can be compared, and who leads."""
