"""SONIC's ZMQ connection without sockets, for simulations on a virtual clock."""

from __future__ import annotations


class MemoryTransport:
    """One end of a `Transport`; `pair` makes both. While it is `cut`, nothing from it arrives."""

    _peer: MemoryTransport

    def __init__(self) -> None:
        self._inbox: list[bytes] = []
        self._closed = self.cut = False

    @classmethod
    def pair(cls) -> tuple[MemoryTransport, MemoryTransport]:
        one, other = cls(), cls()
        one._peer, other._peer = other, one
        return one, other

    @property
    def connected(self) -> bool:
        return self._peer.cut or not self._peer._closed  # as with TCP, a cut goes unnoticed

    def send(self, message: bytes) -> None:
        if not self.cut:
            self._peer._inbox.append(message)

    def receive(self) -> list[bytes]:
        messages, self._inbox = self._inbox, []
        return messages

    def close(self) -> None:
        self._closed = True
