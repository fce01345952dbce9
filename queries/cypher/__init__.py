"""Embedded Cypher."""
