from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..step_options import assignments

if TYPE_CHECKING:
    from collections.abc import Sequence

    from motion_gen.generate.text.lists import Listed

command = typer.Typer(
    help="List actions, and build the prompt bank of NVIDIA's models.",
    no_args_is_help=True,
)

Bank = Annotated[
    Path | None,
    typer.Option(help="A prompt bank, or NVIDIA's .cache/text_embeddings; by default your own."),
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        "-p",
        metavar="NAME=VALUE",
        help="The encoder's device, dtype, llama, mntp or supervised.",
    ),
]


@command.command()
def build(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="Each line a prompt or 'alias = prompt {traits}'; by default the starter list."
        ),
    ] = None,
    bank: Bank = None,
    settings: Set = None,
) -> None:
    """Encode a list of prompts. The encoder takes about 15 GB of memory."""
    from motion_gen.generate.text.lists import read_list, starter

    _encode(read_list(file) if file else starter(), bank, settings)


@command.command()
def add(
    prompts: Annotated[list[str], typer.Argument(help="Each a prompt, or 'alias = prompt'.")],
    bank: Bank = None,
    settings: Set = None,
) -> None:
    """Encode the prompts on the command line."""
    from motion_gen.generate.text.lists import parse_line

    _encode([parse_line(line) for line in prompts], bank, settings)


@command.command("list")
def show(
    search: Annotated[
        list[str] | None, typer.Argument(help="Words that a name, prompt or kind must contain.")
    ] = None,
    bank: Bank = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Print the starter list instead.")
    ] = False,
) -> None:
    """The built-in actions by kind, and then your own bank; with --bank, that bank alone.

    A bank's lines have the aliases, text and encoder of a prompt, separated by tabs.
    """
    from motion_gen.generate.text.bank import PromptBank
    from motion_gen.generate.text.lists import STARTER

    if starter:
        typer.echo(STARTER.read_text("utf-8"), nl=False)
        return
    words = " ".join(search or []).casefold().split()
    if bank is None:
        _show_builtin(words)
    opened = PromptBank.of(bank)
    entries = opened.entries()
    for entry in entries:
        cells = ", ".join(entry.aliases), entry.text, entry.encoder
        if _matches(words, *cells[:2], entry.action().traits.kind):
            typer.echo("\t".join(cell if cell.isprintable() else repr(cell) for cell in cells))
    nameless = len(opened.digests()) - len(entries)
    more = f", and {nameless} that answer to their text but do not record it" if nameless else ""
    if bank or entries or nameless:
        typer.echo(f"{len(entries)} prompts in {opened.folder}{more}", err=True)


def _show_builtin(words: list[str]) -> None:
    """On standard error if the output is piped and has a bank's lines, which programs read."""
    import sys
    import textwrap

    from motion_gen.generate.actions.spec import names_by_kind
    from motion_gen.generate.builtin.library import read_actions
    from motion_gen.generate.builtin.source import SHIPPED
    from motion_gen.generate.text.bank import PromptBank

    aside = not sys.stdout.isatty() and bool(PromptBank.of().digests())
    kinds = {
        kind: [name for name in names if _matches(words, name, kind)]
        for kind, names in names_by_kind(read_actions(SHIPPED).values()).items()
    }
    for kind, names in kinds.items():
        unbroken = ", ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names)
        if lines := textwrap.fill(unbroken, 100, initial_indent="  ", subsequent_indent="  "):
            typer.secho(kind, bold=True, err=aside)
            typer.echo(lines.replace("\N{NO-BREAK SPACE}", " "), err=aside)
    count = sum(map(len, kinds.values()))
    typer.echo(f"{count} built-in actions{' match' if words else ''}", err=True)


def _matches(words: list[str], *texts: str) -> bool:
    return all(word in " ".join(texts).casefold() for word in words)


def _encode(prompts: Sequence[Listed], folder: Path | None, settings: list[str] | None) -> None:
    """Prompts that this encoder has already made are kept, so a long list can be resumed."""
    from motion_gen.core.settings import parse
    from motion_gen.generate.text.bank import PromptBank
    from motion_gen.generate.text.settings import EncoderSettings

    bank, encoder, made = PromptBank.of(folder, create=True), None, 0
    chosen = parse(EncoderSettings, assignments(settings))
    for text, alias, traits in prompts:
        entry = bank.find(text)
        if entry and entry.text == text and entry.encoder == chosen.name:
            vector = bank.vector(entry)
        else:
            encoder = encoder or chosen.load()
            vector, made = encoder.encode(text), made + 1
        bank.add(text, vector, chosen.name, alias, traits)
    typer.echo(f"encoded {made} of {len(prompts)} prompts into {bank.folder}")
