"""Parsing whole papers side by side, in processes whose failure costs one file at most."""
