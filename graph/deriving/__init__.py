"""From the store to the linked graph."""
