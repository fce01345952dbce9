"""The corrections."""

import click

COMMANDS: list[click.Command] = []
