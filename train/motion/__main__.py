"""Trains the built-in motion model. Run it again with the same work folder to resume."""

from __future__ import annotations

import argparse
from pathlib import Path

from motion_gen.core.files import ASSETS

from .schedule import ROUNDS, School, install


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with g1_moves/ and twist2/ clips")
    parser.add_argument("work", type=Path, help="for the data and each round's model: 2 GB")
    parser.add_argument("--output", type=Path, default=ASSETS / "builtin/model")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    options = parser.parse_args()
    install(School(options.corpus, options.work, options.device).train(ROUNDS), options.output)


if __name__ == "__main__":
    main()
