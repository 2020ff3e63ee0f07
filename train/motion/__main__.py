"""Trains the built-in model. Run it again with the same work folder to resume."""

from __future__ import annotations

import argparse
from pathlib import Path

from motion_gen.generate.builtin.head import HEAD_FILE

from ..text.head import train_head
from .schedule import ROUNDS, Trainer, install


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with g1_moves/ and twist2/ clips")
    parser.add_argument("work", type=Path, help="for the data and each round's model: 1.2 GB")
    parser.add_argument("--output", type=Path, help="the model's folder; by default WORK/builtin")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    options = parser.parse_args()
    output = options.output or options.work / "builtin"
    install(Trainer(options.corpus, options.work, options.device).train(ROUNDS), output)
    train_head(output / HEAD_FILE)
    print(f"try it with --model {output}")


if __name__ == "__main__":
    main()
