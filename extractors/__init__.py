"""A paper's text becomes an Extraction, by a spaCy pipeline."""
