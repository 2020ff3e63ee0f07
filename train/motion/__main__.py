"""Trains the built-in model. Run it again with the same work folder to resume."""

from __future__ import annotations

import argparse
from pathlib import Path

from motion_gen.generate.builtin.head import HEAD_FILE
from motion_gen.generate.builtin.source import SHIPPED

from ..text.head import train_head
from .schedule import ROUNDS, School, install


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with g1_moves/ and twist2/ clips")
    parser.add_argument("work", type=Path, help="for the data and each round's model: 1.2 GB")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="a folder")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    options = parser.parse_args()
    install(School(options.corpus, options.work, options.device).train(ROUNDS), options.output)
    train_head(options.output / HEAD_FILE)


if __name__ == "__main__":
    main()
