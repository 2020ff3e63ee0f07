"""Trains the built-in model's text head alone, after a change to the phrasings."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path

from motion_gen.generate.builtin.head import HEAD_FILE
from motion_gen.generate.builtin.source import SHIPPED

from .head import train_head, validate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--output", type=Path, default=Path("out/builtin"), help="the model's folder"
    )
    parser.add_argument("--validate", action="store_true", help=validate.__doc__)
    options = parser.parse_args()
    if options.validate:
        validate()
        return
    if not options.output.exists():
        shutil.copytree(SHIPPED, options.output)
    train_head(options.output / HEAD_FILE)
    print(f"try it with --model {options.output}")


if __name__ == "__main__":
    main()
