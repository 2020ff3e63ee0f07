"""Starts and reads `toy_node.py`."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

COMMAND = [sys.executable, str(Path(__file__).with_name("toy_node.py"))]


class Toy(contextlib.AbstractContextManager):
    def __init__(self, *arguments, before=(), **environment):
        self.process = subprocess.Popen(
            [*before, *COMMAND, *map(str, arguments)],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def says(self, start, times=1):
        deadline_s = time.monotonic() + 60
        while self._reader.is_alive() and time.monotonic() < deadline_s:
            if self._count(start) >= times:
                break
            time.sleep(0.01)
        assert self._count(start) >= times, self.lines
        return self

    def status(self):
        self._reader.join(60)
        return self.process.wait(1)

    def _count(self, start):
        return sum(line.startswith(start) for line in self.lines)

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.strip())
