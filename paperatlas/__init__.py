"""Turn ML abstracts into a knowledge graph."""
