from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from motion_gen.core.errors import InputError

from ..step_options import Tracker
from .prompts import Bank


def command(
    model: Annotated[
        str, typer.Option(metavar="M", help="builtin, a Hugging Face id or a checkpoint folder.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new or empty folder.")],
    bank: Bank = None,
    tracker: Tracker = None,
) -> None:
    """Bundle a model, its prompts and the validator's tracker, to run with no network or torch."""
    from motion_gen.core.files import atomic_path
    from motion_gen.generate import bundle

    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} already exists; give a new or empty folder")
    tracker_files = _tracker_files(tracker or bundle.tracker_in(model))
    with atomic_path(output.resolve()) as draft:
        draft.mkdir()
        bundle.add_tracker(draft, tracker_files)
        contents = _add_model(draft, model, bank)
    size = sum(path.stat().st_size for path in output.rglob("*")) / 1e6
    typer.echo(f"{output}: {size:.0f} MB, {contents}. Use it with --model {output}")


def _add_model(out: Path, model: str, bank: Path | None) -> str:
    from motion_gen.generate import Ardy, bundle
    from motion_gen.generate.ardy.checkpoint import FILES
    from motion_gen.generate.builtin.source import is_bundle, write_bundle
    from motion_gen.generate.hub import locate
    from motion_gen.generate.text.bank import PromptBank

    if model == "gait":
        raise InputError("the gait has no weights, so there is nothing to export")
    if model == "builtin":
        write_bundle(out)
        return "the built-in model"
    if is_bundle(model):
        raise InputError(f"{model} is already a bundle of the built-in model; export builtin")
    own, checkpoint = PromptBank.of(bank), locate(model, FILES)
    bundle.add_model(out, checkpoint)
    Ardy.load(out)  # the copy passes its own check
    count = bundle.add_prompts(out, [own, PromptBank(checkpoint / bundle.BANK)])
    return f"{count} prompts" if count else "no prompts (see `motion-gen prompts build`)"


def _tracker_files(tracker: str) -> list[Path]:
    from motion_gen.sim.trackers import load_tracker, locate_tracker, sonic

    path = locate_tracker(tracker)
    load_tracker(path)
    return [path / name for name in sonic.FILES] if path.is_dir() else [path]
