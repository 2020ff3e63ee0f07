"""One browser tab, as the server sees it: its options, its preview and its 3D view."""

from __future__ import annotations

import secrets
import time
from typing import Any

from motion_gen.core.errors import InputError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import Array
from motion_gen.core.motion import Motion
from motion_gen.generate.language import read
from motion_gen.node.display.view import View

from ..teleop.keys import MOVES, SPEEDS, velocity_of
from ..teleop.session import SERVICES, OperatorSession
from .preview import Preview, PreviewPhase
from .scene import Scene
from .targets import Targets

_HOLD_S = 0.5  # a page repeats the keys that are down ten times a second
_GHOST_FRAMES = 10  # ahead of the robot
_SCENE_LOADS_WITHIN_S = 60.0


class Tab:
    """Carries out a page's messages. The page loads its 3D view anew when `scene_id` changes."""

    def __init__(self, session: OperatorSession, view: View) -> None:
        self.session, self.view = session, view
        self.preview: Preview | None = None
        self.targets: Targets | None = None
        self.stop_heard = 0  # the number of the page's last stop, which it repeats until heard
        self._scene: Scene | None = None
        self._options = {"preview": True, "follow": True}
        self.detach_scene()

    def attach_scene(self, scene: Scene) -> None:
        self._scene, self.targets = scene, Targets(scene, self.view, self._request, self._forget)

    def detach_scene(self) -> None:
        self._scene = self.targets = None
        self.scene_id, self._scene_asked_s = secrets.token_hex(8), time.monotonic()

    def handle(self, message: dict[str, Any]) -> None:
        """`message["do"]` says what to do; page/*.js send these."""
        verb = message["do"]
        if verb in SERVICES:
            self.session.call(verb)
            self.stop_heard = int(message.get("stop_number", self.stop_heard))
            if verb != "save_recording":
                self._discard()
        elif verb == "drive":
            self._drive(set(message["keys"]) & MOVES.keys(), SPEEDS[message["speed"]])
        elif verb == "say":
            self._discard()
            self._say(str(message["text"]))
        elif verb == "trigger":
            self.session.trigger(str(message["name"]))
        elif verb == "release":
            self.session.say("release")
        elif verb == "hand":
            self._toggle_hand(message["side"])
        elif verb == "run":
            self._run(message["preview"])
        elif verb == "discard":
            self._discard()
            self.session.clear_refusal()
        elif verb == "options":
            self._options = {name: bool(message[name]) for name in self._options}
        else:
            raise ValueError(verb)

    def update(self, qpos: Array | None, plan: Motion | None, with_floor: bool) -> None:
        """Call it every frame, with the robot's pose and what the guard holds from now on."""
        self._update_preview(qpos)
        if self._scene:
            self._draw(self._scene, qpos, plan, with_floor)
        elif time.monotonic() - self._scene_asked_s > _SCENE_LOADS_WITHIN_S:
            self.detach_scene()

    def _drive(self, keys: set[str], speed: float) -> None:
        if any(velocity := velocity_of(keys, speed)):
            self._discard()
            self.session.drive(velocity, _HOLD_S)
        else:
            self.session.release()

    def _toggle_hand(self, side: str) -> None:
        was_shown = self.targets and self.targets.kind == side
        self._discard()
        if self.targets and not was_shown:
            self.targets.show_hand(side)

    def _say(self, text: str) -> None:
        try:
            means_stop = read(text).stop
        except InputError as error:
            self.session.refuse(error)
            return
        if means_stop:  # which waits for no preview
            self.session.call("stop")
        else:
            self._request(Intent(text), text)

    def _request(self, intent: Intent, label: str) -> None:
        self.session.clear_refusal()
        self.preview = Preview(intent, label)
        if not self._options["preview"]:
            self._run(self.preview.number)

    def _run(self, number: int) -> None:
        """`number` names the preview that the operator saw, in case another has replaced it."""
        preview, session = self.preview, self.session
        if not preview or preview.number != number or preview.phase is PreviewPhase.PLANNING:
            return
        self.preview, intent = None, preview.intent
        if not session.begin_command():
            return
        if preview.motion or intent.constraints:
            session.in_background(f"run {number}", lambda: session.client.perform(intent))
        elif isinstance(intent.route, Course):  # as topics, a style and a goal join each other
            session.client.go_to(intent.route.goal)
        else:
            session.client.say(intent.text)

    def _forget(self) -> None:
        self.preview = None

    def _discard(self) -> None:
        self._forget()
        if self.targets:
            self.targets.clear()

    def _update_preview(self, qpos: Array | None) -> None:
        preview, session = self.preview, self.session
        if preview is None:
            return
        status, summary = session.monitor.status, session.summary
        if preview.phase is PreviewPhase.REFUSED:
            self._forget()
            session.show_refusal(preview.detail)
        elif not (status and summary.takes_commands):
            self._forget()
            session.refuse(f"{summary.title}: {summary.detail}")
        elif qpos is not None and preview.is_outdated(qpos):
            self._forget()
            session.show_refusal("The robot has moved, so the preview no longer holds")
        elif preview.phase is PreviewPhase.WAITING and session.monitor.is_idle:
            session.in_background("preview", lambda: preview.plan(session.client))

    def _draw(
        self, scene: Scene, qpos: Array | None, plan: Motion | None, with_floor: bool
    ) -> None:
        if plan and (plan.qpos == plan.qpos[-1]).all():
            plan = None
        if self.preview and self.preview.motion:
            plan, ghost = self.preview.motion, self.preview.current_qpos()
        else:
            ghost = plan.qpos[: _GHOST_FRAMES + 1][-1] if plan else None
        with scene.viewer.atomic():
            scene.robot.show(qpos)
            scene.ghost.show(ghost)
            if with_floor:
                scene.show_path(plan)
                scene.show_fence(self.view.fence())
            if qpos is not None and self._options["follow"]:
                scene.follow(qpos)
            scene.stamp()
