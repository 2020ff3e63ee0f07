"""What the server tells a page, several times a second. page/main.js shows it."""

from __future__ import annotations

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..teleop.keys import SPEEDS
from ..teleop.progress import progress_of
from ..teleop.refusal_text import split_suggestions
from ..teleop.status_text import planner_figures
from .tab import Tab


class ReportStream:
    """One tab's reports. It adds the recordings that it offers for download to `downloads`."""

    def __init__(self, tab: Tab, downloads: dict[str, Path]) -> None:
        self._tab, self._downloads = tab, downloads
        self._sent: dict[str, Any] = {}

    def changes(self) -> dict[str, Any]:
        """The fields that differ from the last report; always the `clock`, s."""
        before, self._sent = self._sent, self._report()
        return {name: now for name, now in self._sent.items() if before.get(name, ...) != now}

    def _report(self) -> dict[str, Any]:
        tab, session, preview = self._tab, self._tab.session, self._tab.preview
        status = session.monitor.status
        reason, suggestions = split_suggestions(session.refusal)
        return {
            "clock": time.monotonic(),
            "status": asdict(session.summary),
            "model": status.model if status else "",
            "actions": _by_kind(status) if status else [],
            "progress": asdict(progress) if (progress := progress_of(status)) else None,
            "figures": planner_figures(status),
            "speeds": SPEEDS,
            "refusal": {"reason": reason, "suggestions": suggestions} if reason else None,
            "refusals": list(session.monitor.refusals),
            "recordings": [self._recording(Path(path)) for path in session.recordings],
            "stop_heard": tab.stop_heard,
            "scene_id": tab.scene_id,
            "is_measured": tab.view.has_joint_states,
            "target": tab.targets.kind if tab.targets else "",
            "preview": preview
            and {
                "number": preview.number,
                "label": preview.label,
                "understood": preview.understood if preview.intent.text else "",
                "phase": preview.phase.value,
                "detail": preview.detail,
            },
        }

    def _recording(self, path: Path) -> dict[str, str]:
        """The recorder may run on another machine, and then there is no link."""
        if path.match("saved-*.mcap") and path.is_file():
            self._downloads[path.name] = path
            return {"path": str(path), "link": f"recordings/{path.name}"}
        return {"path": str(path), "link": ""}


def _by_kind(status: Any) -> list[tuple[str, list[str]]]:
    """Each kind of action with its names, in the planner's order."""
    groups: dict[str, list[str]] = {}
    for kind, name in zip(status.action_kinds, status.actions, strict=False):
        groups.setdefault(kind, []).append(name)
    return list(groups.items())
