"""The full-screen terminal program of `motion-gen teleop`: its layout and its keys."""

from __future__ import annotations

import asyncio
import contextlib
import signal
import time
from collections.abc import Callable, Sequence

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea

from . import screen
from .keys import MOVES, SPEEDS, USUAL_SPEED, KeyRepeatTimer, velocity_of
from .session import OperatorSession

NUMBER_KEYS = 9
_ALIASES = {"up": "w", "down": "s", "left": "a", "right": "d", "s-left": "z", "s-right": "c"}
_FASTER = {"+": 1, "=": 1, "-": -1, "_": -1}
_ESCAPE_S = 0.05  # a lone Esc is told from an arrow key after this long
_PING_S = 0.5
_UNANSWERED_PINGS = 4


class TeleopTerminal:
    """Turns key presses into one operator's commands, until the terminal closes or goes silent.

    `saved` are the number keys' prompts; without any, the model's first examples serve.
    """

    def __init__(self, session: OperatorSession, saved: Sequence[str], history: History) -> None:
        self._session, self._saved = session, saved
        self._speed, self._repeats = USUAL_SPEED, KeyRepeatTimer()
        self._asked = ""  # the service that waits for a yes
        self._unanswered: int | None = None  # pings; None until the terminal has answered one
        self._line = TextArea(
            prompt=lambda: " say: " if self._is_typing() else "",
            multiline=False,
            history=history,
            completer=WordCompleter(self._actions, ignore_case=True, sentence=True),
            complete_while_typing=False,
            accept_handler=self._send,
        )
        self._heading = _text(lambda: screen.heading(session, self._speed), 4)
        rows: list[Window | TextArea] = [
            self._heading,
            _text(lambda: screen.running_command(session), 2),
            _text(lambda: screen.key_help(self._prompts()), 10),
            self._line,
            _text(lambda: screen.messages(session, self._question()), None),
            _text(lambda: screen.footer(self._is_typing()), 1),
        ]
        self._app: Application[None] = Application(
            Layout(HSplit(rows), self._heading),
            key_bindings=self._bindings(),
            full_screen=True,
            refresh_interval=0.2,
            min_redraw_interval=0.08,
        )
        self._app.ttimeoutlen = _ESCAPE_S

    async def run(self) -> None:
        self._leaving = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            asyncio.get_running_loop().add_signal_handler(number, self._leaving.set)

        def start_watching() -> None:
            self._app.create_background_task(self._watch_link())

        with contextlib.suppress(EOFError, OSError):  # the terminal has gone
            await self._app.run_async(start_watching, set_exception_handler=False)

    async def _watch_link(self) -> None:
        """A dropped SSH link may go unnoticed for minutes, so keep asking where the cursor is."""
        while not self._leaving.is_set():
            if self._unanswered is not None:
                self._unanswered += 1
            if self._unanswered == _UNANSWERED_PINGS + 1:
                await asyncio.to_thread(self._session.leave)
            with contextlib.suppress(OSError):
                self._app.output.ask_for_cpr()
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._leaving.wait(), _PING_S)
        await asyncio.to_thread(self._session.leave)
        if self._unanswered:
            await asyncio.sleep(_PING_S)  # or the answer would land in the shell
        self._app.exit()

    def _bindings(self) -> KeyBindings:
        keys, typing = KeyBindings(), Condition(self._is_typing)

        @keys.add(Keys.CPRResponse, save_before=lambda _: False)
        def _answered(_: KeyPressEvent) -> None:
            self._unanswered = 0

        @keys.add("escape", eager=True)
        def _emergency(_: KeyPressEvent) -> None:
            self._session.call("estop")
            self._stop_typing()

        @keys.add("c-c", filter=typing)
        def _back(_: KeyPressEvent) -> None:
            self._stop_typing()

        @keys.add("c-c", filter=~typing)
        @keys.add("c-d", filter=~typing)
        @keys.add(Keys.SIGINT)
        def _leave(_: KeyPressEvent) -> None:
            self._leaving.set()

        @keys.add("enter", filter=~typing)
        def _type(_: KeyPressEvent) -> None:
            self._press("")
            self._app.layout.focus(self._line)

        @keys.add(Keys.BracketedPaste, filter=~typing)
        def _paste(event: KeyPressEvent) -> None:
            _type(event)  # as keys, pasted text would drive the robot
            self._line.buffer.insert_text(" ".join(event.data.split()))

        def press(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            self._press(_ALIASES.get(key, key.lower()))

        for key in (Keys.Any, *_ALIASES):
            keys.add(key, filter=~typing)(press)
        return keys

    def _press(self, key: str) -> None:
        session, asked, self._asked = self._session, self._asked, ""
        is_stale = (self._unanswered or 0) > _UNANSWERED_PINGS  # typed while the link was down
        if (self._leaving.is_set() or is_stale) and key != " ":
            return
        hold_s = self._repeats.hold_s(key, time.monotonic())
        if key in MOVES:
            session.drive(velocity_of({key}, SPEEDS[self._speed]), hold_s)
            return
        session.release()
        numbered = {str(number): text for number, text in enumerate(self._prompts(), 1)}
        if key == " ":
            session.call("stop")
        elif key == "g" and self._repeats.is_new_press:
            status = session.monitor.status
            session.trigger(status.trigger if status else "")
        elif key in _FASTER:
            self._speed = min(max(self._speed + _FASTER[key], 0), len(SPEEDS) - 1)
        elif key in numbered and self._repeats.is_new_press:
            session.say(numbered[key])
        elif key == "m":
            self._asked = "arm" if session.summary.can_arm else "disarm"
        elif key == "r":
            self._asked = "reset"
        elif key == "y" and asked:
            session.call(asked)
        elif key == "k" and self._repeats.is_new_press:
            session.call("save_recording")

    def _send(self, line: Buffer) -> bool:
        if line.text.strip():
            self._session.say(line.text)
        self._app.layout.focus(self._heading)
        return False

    def _stop_typing(self) -> None:
        self._asked = ""
        self._line.buffer.reset()
        self._app.layout.focus(self._heading)

    def _question(self) -> str:
        return f"Press y to {self._asked}." if self._asked else ""

    def _is_typing(self) -> bool:
        return self._app.layout.has_focus(self._line)

    def _actions(self) -> list[str]:
        status = self._session.monitor.status
        return list(status.actions) if status else []

    def _prompts(self) -> Sequence[str]:
        return self._saved or self._actions()[:NUMBER_KEYS]


def _text(pieces: Callable[[], StyleAndTextTuples], height: int | None) -> Window:
    control = FormattedTextControl(pieces, focusable=True, show_cursor=False)
    return Window(control, height=height, wrap_lines=True)
