"""The explorer."""

import click

COMMANDS: list[click.Command] = []
