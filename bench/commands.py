"""How long the offline commands take on small and large inputs, start-up included.

python -m motion_gen.bench.commands
"""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
import time

# In order: later ones read what earlier ones wrote.
COMMANDS = (
    "--help",
    "generate 'walk in a circle' --seconds 10 -o short.npz",
    "generate 'walk in a circle' --seconds 28 --model gait -o medium.npz",
    "generate walk --seconds 100 -o long.npz",
    "simulate 'walk in a circle' --seconds 10",
    "check short.npz",
    "check long.npz",
    "retarget long.npz -o repaired.npz",
    "convert short.npz -o short.glb",
    "render short.npz -o short.png",
    "render medium.npz -o medium.mp4",
    "export --model builtin -o bundle",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command in COMMANDS:
            arguments = [sys.executable, "-m", "motion_gen.cli", *shlex.split(command)]
            began, used_s = time.perf_counter(), sum(os.times()[2:4])
            done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
            wall_s, cpu_s = time.perf_counter() - began, sum(os.times()[2:4]) - used_s
            failure = f"; status {done.returncode}: {done.stderr[-200:]}" if done.returncode else ""
            print(f"{command}: {wall_s:.1f} s, {cpu_s:.1f} s of CPU{failure}", flush=True)


if __name__ == "__main__":
    main()
