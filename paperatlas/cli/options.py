"""The options that several commands share."""

from collections.abc import Sequence

import click

from paperatlas.api import Atlas


def pairs(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    """The callback of a repeated option whose values are written KEY=VALUE."""
    for value in values:
        if "=" not in value[1:]:
            raise click.BadParameter(f"write it as {param.metavar}, not {value!r}")
    return dict(value.split("=", 1) for value in values)


atlas_option = click.option(
    "--atlas",
    metavar="DIR",
    default="atlas",
    show_default=True,
    callback=lambda ctx, param, folder: Atlas(folder),
    help="The atlas's folder.",
)
format_option = click.option(
    "--format", type=click.Choice(["table", "json", "csv"]), default="table", show_default=True, help="How to print."
)
force_option = click.option("--force", is_flag=True, help="Replace the output if it exists.")
