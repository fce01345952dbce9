"""The index of the papers' words, which ranks papers against a text or against each other.

terms     a text's words and pairs of words
profiles  how much each term counts in one paper
index     all papers' terms as one matrix, and what each term weighs
keeping   the index's file, which derives from the graph
"""
