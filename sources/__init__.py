"""An id, an address or a search becomes files in a cache."""
