"""The graph as files for other programs. A format is a function that writes a `Graph` to a path.

Each module has one and streams its rows; `destination` sees that nothing is overwritten or left half-written.
"""
