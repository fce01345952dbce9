"""The folder of an atlas and its two SQLite files: the store, and the tables of the graph."""
