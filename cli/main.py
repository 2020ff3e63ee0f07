"""The `motion-gen` command. Each module in `commands` holds one subcommand, named `command`."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from motion_gen.core.errors import MotionGenError, Refused, printable

from . import commands


def build() -> typer.Typer:
    """Subcommands import their stages only when run, which keeps `--help` quick."""
    app = typer.Typer(
        help="Safe, validated whole-body motion for the Unitree G1.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # rich would double the time that --help takes
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"motion-gen {version('motion_gen')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Those that come before the subcommand."""


def main() -> None:
    """Exit status: 0 done, 1 motion or command refused, 2 unusable input."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are too small to share out
    try:
        build()(prog_name="motion-gen")
    except MotionGenError as error:
        refused = isinstance(error, Refused)
        print(f"{'refused' if refused else 'error'}: {printable(str(error))}", file=sys.stderr)
        sys.exit(1 if refused else 2)
