"""`review`: a draft, checked against the atlas.

report     the points in their order, and the notes on what could not be checked
points     the fields that every point has
subject    the papers on its subject, and whether they are enough to judge by
citations  which works the draft cites, and which of the usual ones it does not
gaps       the baselines, benchmarks and metrics that the nearest papers use and the draft lacks
wording    where its text has a name
figures    better comparable figures, and rivals quoted too low
names      a coined name that is taken
"""
