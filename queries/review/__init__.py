"""`review`: a draft, checked against the atlas.

report        the points in their order, and the notes on what could not be checked
points        the fields that every point has
bibliography  which works the draft cites
wording       where its text has a name
subject       the papers on its subject, and whether they are enough to judge by
citations     the works that those papers cite and it does not
gaps          the baselines, benchmarks and metrics that they use and it lacks
figures       better comparable figures, and rivals quoted too low
names         a coined name that is taken
"""
