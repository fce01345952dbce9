"""The store, linking, corrections, the linked graph, and its ways out."""
