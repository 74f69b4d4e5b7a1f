"""The flag that brings in a user's own encodings."""

import click

from gridproof.backends.encodings import load_plugin


def _load(context: click.Context, _: click.Parameter, paths: tuple[str, ...]) -> None:
    for path in paths:
        load_plugin(path)


plugin_flag = click.option(
    "--plugin",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    callback=_load,
    expose_value=False,
    metavar="FILE",
    help="Run this Python file first, for the encodings that it registers.",
)
