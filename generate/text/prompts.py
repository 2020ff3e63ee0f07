"""Looking up the vector of a prompt: in the banks first, and then from a remote encoder."""

from __future__ import annotations

import difflib
import heapq
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol

import numpy as np

from motion_gen.core.errors import InputError, Refused, quoted

from .bank import BankEntry, PromptBank, Vector
from .lists import spelling, starter

ENCODER_TIMEOUT_S = 30.0
_MOST_REQUESTS = 8
_MOST_COMPARED = 50

log = logging.getLogger(__name__)


class Encoded(NamedTuple):
    """An encoder's answer."""

    vector: Vector
    encoder: str  # what made it, such as "LLM2Vec-Meta-Llama-3-8B-Instruct, bfloat16"


class Encoder(Protocol):
    """A text encoder that runs elsewhere, such as the encoder node."""

    def request(self, text: str) -> Future[Encoded] | None:
        """Returns at once: None if the encoder is out of reach. The future may be cancelled."""


class PromptLookup:
    """Finds a prompt's vector without ever blocking, and never substitutes a similar prompt.

    The encoder's answers are kept in the first bank.
    """

    def __init__(
        self,
        banks: Sequence[PromptBank],
        width: int,
        encoder: Encoder | None = None,
        timeout_s: float = ENCODER_TIMEOUT_S,
    ) -> None:
        self._banks, self._width, self._encoder, self._timeout_s = banks, width, encoder, timeout_s
        self._requests: dict[str, tuple[Future[Encoded], float]] = {}  # with their deadlines
        self._lock = threading.RLock()
        self.names()  # a damaged bank is reported at start-up

    def entries(self) -> list[BankEntry]:
        with self._lock:
            return [entry for bank in self._banks for entry in bank.entries()]

    def names(self) -> list[str]:
        """Each prompt's first alias, or its text."""
        return sorted({(entry.aliases or [entry.text])[0] for entry in self.entries()})

    def find(self, text: str) -> BankEntry | None:
        """The first bank's entry with these very words, or with them as an alias."""
        with self._lock:
            return next(filter(None, (bank.find(text) for bank in self._banks)), None)

    def is_waiting_for(self, text: str) -> bool:
        """Whether an answer is on its way. It asks for one if the prompt is in no bank."""
        with self._lock:
            if self.find(text):
                return False
            if text not in self._requests:
                self._ask(text)
            future, deadline = self._requests.get(text, (None, 0.0))
            return future is not None and not future.done() and time.monotonic() < deadline

    def vector(self, text: str) -> Vector:
        """The prompt's vector. Raises `Refused` at once if there is none yet."""
        with self._lock:
            if self.is_waiting_for(text):
                raise Refused(f"{quoted(text)} is being encoded; send it again in a moment")
            for bank in self._banks:
                if entry := bank.find(text):
                    self._requests.pop(text, None)
                    return self._fitting(bank.vector(entry), f"{quoted(text)} in {bank.folder}")
            if text not in self._requests:
                raise Refused(self._unknown(text, "no encoder is in reach"))
            future, _ = self._requests.pop(text)
            if future.cancel() or not future.done():
                reason = f"the encoder gave no answer in {self._timeout_s:g} s"
                raise Refused(self._unknown(text, reason))
            if error := future.exception():
                raise Refused(self._unknown(text, f"the encoder failed: {error}"))
            return self._fitting(future.result().vector, "the encoder's answer")

    def _ask(self, text: str) -> None:
        """Sends the prompt to the encoder; for an alias of the starter list, its full sentence."""
        listed = [each for each in starter() if spelling(each.alias) == spelling(text)]
        sentence, alias = listed[0][:2] if listed else (text, "")
        future = self._encoder.request(sentence) if self._encoder else None
        if future is None:
            return
        if len(self._requests) == _MOST_REQUESTS:
            self._requests.pop(next(iter(self._requests)))[0].cancel()
        self._requests[text] = future, time.monotonic() + self._timeout_s
        future.add_done_callback(lambda done: self._keep(sentence, alias, done))

    def _keep(self, text: str, alias: str, done: Future[Encoded]) -> None:
        if done.cancelled() or done.exception():
            return
        try:
            vector = self._fitting(done.result().vector, "the encoder's answer")
            with self._lock:
                self._banks[0].add(text, vector, done.result().encoder, alias)
        except (InputError, Refused) as error:
            log.warning("not keeping %s: %s", quoted(text), error)

    def _fitting(self, vector: Vector, what: str) -> Vector:
        if vector.shape != (self._width,) or not np.isfinite(vector).all():
            raise Refused(
                f"{what} is not a vector of {self._width} finite values, as this model needs"
            )
        return vector

    def _unknown(self, text: str, reason: str) -> str:
        names = {spelling(name): name for name in self.names()}
        wanted = spelling(text)[:80]
        stems = {word[:4] for word in wanted.split()}
        # Comparing with every name of a large bank would hold the planner up.
        likely = heapq.nlargest(
            _MOST_COMPARED, names, key=lambda name: sum(s in name for s in stems)
        )
        close = difflib.get_close_matches(wanted, likely, n=3, cutoff=0.0)
        advice = "try " + ", ".join(quoted(names[key]) for key in close)
        empty = "the bank lists no prompts: fill it with `motion-gen prompts build`"
        return (
            f"{quoted(text)} is not in the prompt bank and {reason}; {advice if close else empty}"
        )
