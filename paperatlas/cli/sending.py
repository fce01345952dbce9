"""Exports and Neo4j."""

import click

COMMANDS: list[click.Command] = []
