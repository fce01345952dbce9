"""Papers in the formats of reference managers and of notes.

entries   what is written of a paper, whatever the format
bibtex    for LaTeX and Zotero
ris       for Zotero, EndNote and Mendeley
markdown  a reading list, family by family
"""
