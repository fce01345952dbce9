"""The ready-made questions."""

import click

COMMANDS: list[click.Command] = []
