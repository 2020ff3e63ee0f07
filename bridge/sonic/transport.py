"""The ZMQ sockets between the guard and SONIC."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

import zmq
from zmq.utils.monitor import recv_monitor_message

from motion_gen.core.errors import InputError

_MOST_BYTES = 8_000_000  # of one message; SONIC holds 15,000 rows, which are 3.9 MB
_SEND_QUEUE = 8  # messages; what a stalled reader misses is dropped, not delivered late
_RECEIVE_QUEUE = 250
_LINGER_MS = 200  # so that a last message leaves before the process ends


class Transport(Protocol):
    """Carries whole messages to and from another program. No call blocks; messages may be lost."""

    @property
    def connected(self) -> bool:
        """Whether the other program has connected and not closed its end. A cut does not show."""

    def send(self, message: bytes) -> None: ...

    def receive(self) -> list[bytes]:
        """What has arrived since the last call, oldest first."""

    def close(self) -> None: ...


class ZmqSubscriber:
    """A SUB socket that connects to `host`:`port`, and keeps trying."""

    def __init__(self, host: str, port: int, topics: Iterable[bytes]) -> None:
        self._context = zmq.Context()
        self._in = self._context.socket(zmq.SUB)
        self._in.rcvhwm, self._in.maxmsgsize = _RECEIVE_QUEUE, _MOST_BYTES
        self._events = self._in.get_monitor_socket(zmq.EVENT_CONNECTED | zmq.EVENT_DISCONNECTED)
        self._connected = False
        for topic in topics:
            self._in.subscribe(topic)
        try:
            self._in.connect(f"tcp://{host}:{port}")
        except zmq.ZMQError as error:
            self.close()
            raise InputError(f"cannot connect to {host!r}, port {port}: {error}") from error

    @property
    def connected(self) -> bool:
        while self._events.poll(0):
            self._connected = recv_monitor_message(self._events)["event"] == zmq.EVENT_CONNECTED
        return self._connected

    def receive(self) -> list[bytes]:
        messages: list[bytes] = []
        while len(messages) < 4 * _RECEIVE_QUEUE and self._in.poll(0):
            messages.append(self._in.recv())
        return messages

    def close(self) -> None:
        self._context.destroy(linger=_LINGER_MS)


class ZmqTransport(ZmqSubscriber):
    """A `Transport`: a PUB socket bound to `serve` and a SUB to `listen`, each (host, port)."""

    def __init__(
        self, serve: tuple[str, int], listen: tuple[str, int], topics: Iterable[bytes]
    ) -> None:
        super().__init__(*listen, topics)
        self._out = self._context.socket(zmq.PUB)
        self._out.sndhwm = _SEND_QUEUE
        # No TCP timeout: SONIC would not learn of the drop, so it would never connect again.
        host, port = serve
        try:
            self._out.bind(f"tcp://{host}:{port}")
        except zmq.ZMQError as error:
            self.close()
            taken = error.errno == zmq.EADDRINUSE
            why = "another program already commands on it" if taken else str(error)
            raise InputError(f"cannot serve on {host!r}, port {port}: {why}") from error

    def send(self, message: bytes) -> None:
        self._out.send(message, zmq.DONTWAIT)
