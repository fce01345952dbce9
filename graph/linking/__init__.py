"""Decide which names of which papers are one thing.

    naming      what the linker needs to know of one entity in one text
    spellings   which keys are one name
    senses      which uses of one name are one thing
    clusters    the things, with their names, labels and ids
    families    variant → family ties
    linker      all of it, in order

Every step looks at the whole corpus and breaks ties by content, so the order of the papers never matters.
"""
