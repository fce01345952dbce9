"""What can be asked of a `Graph` beyond its nodes and edges, so that no code outside graph/ needs its tables.

papers     how many there are, their years and venues, their records
entities   the commonest, their papers, their variants
links      the edges about one node, and the evidence of each
results    every result with its slots, settings and place
bodies     a whole paper's text, outline, passages and tables
citations  what a paper cites, who cites a work, and which work a name is from
"""
