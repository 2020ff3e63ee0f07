"""Service calls that reach a node even when it has just been restarted.

DDS remembers a killed node for up to 20 s. Its services look ready meanwhile, and a request that
is sent before its successor has been discovered is never delivered. So a request that is harmless
to repeat is repeated, and any other is sent once, after the node has answered a ping.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any

from rclpy.executors import Executor

from motion_gen.core.errors import Refused

ANSWER_S = 5.0
_REPEAT_S = 0.1


class Caller:
    """For any thread but the one that spins `executor`."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def send(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """From the spinning thread: rclpy drops a reply that comes before it notes the request."""
        return answer(self._executor.create_task(call, *arguments), "the client's own thread")

    def repeat(self, client: Any, request: Any, server: str) -> Any:
        """Sends it until it is answered, and returns the first response."""
        answered, futures = threading.Event(), []
        deadline_s = time.monotonic() + ANSWER_S
        try:
            while time.monotonic() < deadline_s:
                if client.service_is_ready():
                    futures.append(self.send(client.call_async, request))
                    futures[-1].add_done_callback(lambda _: answered.set())
                if answered.wait(_REPEAT_S):
                    return next(future for future in futures if future.done()).result()
        finally:
            for future in futures:
                self._executor.create_task(client.remove_pending_request, future)
        if not futures:
            raise Refused(f"{server} is not running")
        raise Refused(f"{server} did not answer within {ANSWER_S:g} s")


def answer(future: Any, server: str) -> Any:
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    if not done.wait(ANSWER_S):
        raise Refused(f"{server} did not answer within {ANSWER_S:g} s")
    return future.result()
