"""Embedded Cypher and the ready-made questions."""
