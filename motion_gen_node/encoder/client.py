"""Asking the encoder node for a prompt's vector, without waiting for it."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any

import numpy as np
from rclpy.node import Node

from motion_gen.core.errors import Refused, quoted
from motion_gen.generate.text.prompts import Encoded
from motion_gen.srv import EncodePrompt

SERVICE = "encode_prompt"


class EncoderClient:
    """An `Encoder`. Answers arrive while `node` is spun."""

    def __init__(self, node: Node) -> None:
        self._client = node.create_client(EncodePrompt, SERVICE)

    def request(self, text: str) -> Future[Encoded] | None:
        if not self._client.service_is_ready():
            return None
        result: Future[Encoded] = Future()
        call = self._client.call_async(EncodePrompt.Request(text=text))

        def answered(done: Any) -> None:
            if not result.set_running_or_notify_cancel():
                return
            response = done.result()
            if response.error:
                result.set_exception(Refused(quoted(response.error, 200)))
            else:
                result.set_result(
                    Encoded(np.array(response.vector, np.float32), response.encoder[:200])
                )

        call.add_done_callback(answered)
        result.add_done_callback(lambda _: self._client.remove_pending_request(call))
        return result
