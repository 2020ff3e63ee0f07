"""`motion-gen console`: joins the pages, the scene and the operator's seat.

All of it runs on viser's event loop, so commands are handled in the order in which they came.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import threading
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from motion_gen.core.errors import InputError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import FPS, SIDES, Array
from motion_gen.generate.phrases import interpret
from motion_gen.node.display.view import View

from ..teleop import wording
from ..teleop.keys import MOVES, SPEEDS, velocity_of
from ..teleop.seat import Seat
from . import server
from .floor_map import FloorMap
from .proposal import Proposal
from .stage import Stage
from .targets import Targets

_SERVICES = ("stop", "estop", "reset", "arm", "disarm", "save_recording")
_HOLD_S = 0.5  # a page repeats the keys that are down ten times a second
_PING_S, _LOST_S = 0.5, 3.0
_GHOST_FRAMES = 10  # ahead of the robot
_REPORT_FRAMES = 3


class Console:
    def __init__(self, seat: Seat, view: View, port: int) -> None:
        self._seat, self._view = seat, view
        self._pages: set[ServerConnection] = set()
        self._driving_page: ServerConnection | None = None
        self._proposal: Proposal | None = None
        self._options = {"preview": True, "follow": True}
        self._is_built = False
        self.server = server.start(port, self._serve)
        self._stage = Stage(self.server, view.robot)
        self._targets = Targets(self._stage, view, self._propose)
        self._map = FloorMap(self.server.scene, seat.client, view)
        self.drawing = asyncio.run_coroutine_threadsafe(self._draw(), self.server.get_event_loop())
        self._is_built = True

    def close(self) -> None:
        self.drawing.cancel()
        self._seat.leave()
        server.stop(self.server)

    async def _serve(self, page: ServerConnection) -> None:
        if not self._is_built:
            return  # the page tries again
        self._pages.add(page)
        watching = asyncio.create_task(_hang_up_when_silent(page))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in page:
                    try:
                        self._obey(page, json.loads(text))
                    except (ValueError, LookupError, TypeError, RecursionError):
                        self._seat.refuse("the page sent something unusable; reload it")
        finally:
            watching.cancel()
            self._pages.discard(page)
            self._discard()
            self._options["preview"] |= not self._pages
            self._seat.release()
            threading.Thread(target=self._seat.leave, daemon=True).start()

    def _obey(self, page: ServerConnection, message: dict[str, Any]) -> None:
        verb, seat = message["do"], self._seat
        if verb in _SERVICES:
            seat.call(verb)
            if verb != "save_recording":
                self._discard()
        elif verb == "drive":
            self._drive(page, set(message["keys"]) & MOVES.keys(), SPEEDS[message["speed"]])
        elif verb == "say":
            self._say(str(message["text"]))
        elif verb == "hand":
            self._discard()
            self._targets.offer_hand(SIDES[SIDES.index(message["side"])])
        elif verb == "run":
            self._run(message["proposal"])
        elif verb == "discard":
            self._discard()
        elif verb in self._options:
            self._options[verb] = bool(message["on"])
        else:
            raise ValueError(verb)

    def _drive(self, page: ServerConnection, keys: set[str], speed: float) -> None:
        if self._seat.velocity is not None and page is not self._driving_page:
            return  # the page that took the keys first keeps them
        self._driving_page, velocity = page, velocity_of(keys, speed)
        if any(velocity):
            self._discard()
            self._seat.drive(velocity, _HOLD_S)
        else:
            self._seat.release()

    def _say(self, text: str) -> None:
        try:
            means_stop = interpret(text).stop
        except InputError as error:
            self._seat.refuse(error)
            return
        self._discard()
        if means_stop:  # which waits for no preview
            self._seat.call("stop")
        else:
            self._propose(Intent(text), text)

    def _propose(self, intent: Intent, label: str) -> None:
        self._proposal = Proposal(intent, label)
        if not self._options["preview"]:
            self._run(self._proposal.number)

    def _run(self, shown: int) -> None:
        """`shown` names the proposal that the operator saw, in case another has replaced it."""
        proposal, seat = self._proposal, self._seat
        if not proposal or proposal.number != shown or proposal.phase not in ("waiting", "ready"):
            return
        self._proposal, intent = None, proposal.intent
        if intent.text:
            self._targets.clear()
        if not (self._pages and seat.may_command()):
            return
        if proposal.motion or intent.constraints:
            seat.in_background(f"step {shown}", lambda: seat.client.perform(intent))
        elif isinstance(intent.route, Course):  # as topics, a style and a goal join each other
            seat.client.go_to(intent.route.goal)
        else:
            seat.client.say(intent.text)

    def _discard(self) -> None:
        self._proposal = None
        self._targets.clear()

    async def _draw(self) -> None:
        frame = 0
        while True:
            await asyncio.sleep(1 / FPS)
            if self._pages:
                frame, body = frame + 1, self._view.body()
                self._tend_proposal(body)
                with self.server.atomic():
                    self._show(body, frame % _REPORT_FRAMES == 0)
                if frame % _REPORT_FRAMES == 0:
                    broadcast(self._pages, json.dumps(self._report()))

    def _tend_proposal(self, body: Array | None) -> None:
        proposal, seat = self._proposal, self._seat
        if proposal and body is not None and proposal.is_stale(body):
            self._proposal = None
            seat.tell("The robot has moved, so the preview no longer holds.")
        elif proposal and proposal.phase == "waiting":
            if seat.state in (wording.OFFLINE, "no_guard", "estop"):
                proposal.phase, proposal.detail = "refused", ": ".join(wording.STATES[seat.state])
            elif seat.state in ("standing", "disarmed") and not seat.status.action:
                fence = self._view.fence()
                seat.in_background("preview", lambda: proposal.preview(seat.client, fence))

    def _show(self, body: Array | None, is_tracing: bool) -> None:
        stage, proposal, ahead = self._stage, self._proposal, self._view.ahead()
        if ahead and (ahead.qpos == ahead.qpos[-1]).all():
            ahead = None
        if proposal and proposal.motion:
            ahead, ghost = proposal.motion, proposal.row()
        else:
            ghost = ahead.qpos[: _GHOST_FRAMES + 1][-1] if ahead else None
        stage.body.show(body)
        stage.ghost.show(ghost)
        if is_tracing:
            stage.trace(ahead)
            stage.fence(self._view.fence())
        if body is not None and self._options["follow"]:
            stage.follow(body)

    def _report(self) -> dict[str, Any]:
        seat, state, proposal = self._seat, self._seat.state, self._proposal
        status = None if state == wording.OFFLINE else seat.status
        shown = ("number", "label", "phase", "detail")
        return {
            "state": state,
            "title": wording.STATES[state][0],
            "activity": wording.activity(state, status),
            "notice": seat.notice,
            "model": status.model if status else "",
            "actions": list(status.actions) if status else [],
            "figures": wording.figures(status),
            "refusals": list(seat.refusals),
            "speeds": SPEEDS,
            "options": self._options,
            "proposal": proposal and {key: getattr(proposal, key) for key in shown},
        }


async def _hang_up_when_silent(page: ServerConnection) -> None:
    """A dropped tunnel closes nothing. Turns are counted, so our own delays blame no page."""
    with contextlib.suppress(ConnectionClosed):
        answer, unanswered = asyncio.ensure_future(await page.ping()), 0
        while unanswered < _LOST_S / _PING_S:
            await asyncio.sleep(_PING_S)
            unanswered += 1
            if answer.done():
                answer, unanswered = asyncio.ensure_future(await page.ping()), 0
    page.transport.abort()
