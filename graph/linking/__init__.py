"""Decide which names of which papers are one thing, and which things are kinds of others. See docs/linking.md.

naming, definitions, headers, papers   what one paper says
prior, scoring, spelling               what the field knows, and the learned weights
meanings, senses                       what a name means in a paper
likeness, rewording, gathering         which names are one thing
clusters, editing, finding, entities   the things, corrected by the user and written to the graph
kinship, families                      the IS_A edges
shelves, linker                        all of it, in order, redoing only what a change reaches
"""
