"""Trains the built-in model's text head alone, after a change to the phrasings."""

from __future__ import annotations

import argparse
from pathlib import Path

from motion_gen.generate.builtin.head import HEAD_FILE
from motion_gen.generate.builtin.source import SHIPPED

from .head import rehearse, train_head


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=SHIPPED, help="a folder")
    parser.add_argument("--rehearse", action="store_true", help=rehearse.__doc__)
    options = parser.parse_args()
    if options.rehearse:
        rehearse()
    else:
        train_head(options.output / HEAD_FILE)


if __name__ == "__main__":
    main()
