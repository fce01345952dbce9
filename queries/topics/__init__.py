"""The papers of a topic.

chances   how likely each paper is to be on a topic, by its words
members   a topic's papers: those, and the ones that the graph ties to its name
families  their groups, by approach
listing   `papers`: the rows
"""
