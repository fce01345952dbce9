"""Leaderboards: which of the papers' figures can be compared, and who leads.

`reading` makes a `Figure` of each claim, with what its sentence or its table adds. `making` sorts the figures on to
boards by benchmark, metric (`columns`) and setting (`joining`), and ranks their `entries`. `writing` gives the rows.
"""
