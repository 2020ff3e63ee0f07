"""SONIC's link on a virtual clock: the same bytes, with no socket."""

from __future__ import annotations


class MemoryTransport:
    """One end of a `Transport`. Nothing that it sends arrives while `cut` is true."""

    def __init__(self, inbox: list[bytes], outbox: list[bytes]) -> None:
        self._inbox, self._outbox = inbox, outbox
        self.cut = False

    @classmethod
    def pair(cls) -> tuple[MemoryTransport, MemoryTransport]:
        there: list[bytes] = []
        back: list[bytes] = []
        return cls(back, there), cls(there, back)

    def send(self, message: bytes) -> None:
        if not self.cut:
            self._outbox.append(message)

    def receive(self) -> list[bytes]:
        messages = self._inbox.copy()
        self._inbox.clear()
        return messages

    def close(self) -> None:
        """There is nothing to free."""
