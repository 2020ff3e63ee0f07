"""What the console's tests drive it with: its process, a link that can be cut, and a finger."""

import contextlib
import io
import re
import socket
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from node.live import START_S
from PIL import Image

DESKTOP = {
    "viewport": {"width": 1000, "height": 640},
    "device_scale_factor": 0.5,
    "has_touch": True,
}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# Painting in software is slow, so the 3D view runs few frames, and paints only those asked for.
FEW_FRAMES = """if (window !== top) {
  window.requestAnimationFrame = (draw) => setTimeout(function wait() {
    top.paused ? setTimeout(wait, 100) : draw(performance.now());
  }, 150);
  window.cancelAnimationFrame = clearTimeout;
  const gl = WebGL2RenderingContext.prototype;
  const paints = (name) => /^(clear$|draw(Arrays|Elements))/.test(name);
  for (const name of Object.keys(gl).filter(paints)) {
    const paint = gl[name];
    gl[name] = function (...values) { if (window.isPainting) paint.apply(this, values); };
  }
}"""
PAINT_A_FRAME = """async () => {
  window.isPainting = true;
  __viserMutable.requestRender();
  await new Promise(requestAnimationFrame);
  window.isPainting = false;
}"""


class ConsoleProcess:
    def __init__(self, *options):
        command = [sys.executable, "-m", "motion_gen.cli", "console", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)", self.address)[1])

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Link:
    """A tunnel to a port. While it is cut, whatever is sent is lost, and neither end is told."""

    def __init__(self, port):
        self._port, self._is_cut = port, False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.address = f"http://localhost:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True

    def restore(self):
        sockets, self._sockets = self._sockets, []
        for end in sockets:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()
        self._is_cut = False

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.restore()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if not self._is_cut:
                    sink.sendall(data)
            if not self._is_cut:
                sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def open_tab(browser, address, device=DESKTOP, with_scene=False):
    """A page that has heard that the robot stands. It must end without a script error."""
    page, errors = browser.new_page(**device), []
    page.set_default_timeout(START_S * 1000)
    page.addresses, page.devtools = [], page.context.new_cdp_session(page)
    page.on("pageerror", errors.append)
    page.on("request", lambda request: page.addresses.append(request.url))
    page.add_init_script(FEW_FRAMES)
    if not with_scene:
        page.route("**/scene/**", lambda route: route.fulfill(content_type="text/html", body=""))
    try:
        page.goto(address)
        wait_for_state(page, "standing")
        yield page
    finally:
        page.close()
    assert not errors


def wait_for_state(page, state):
    page.wait_for_selector(f"body[data-state={state}]")


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextlib.contextmanager
def touching(page, x, y):
    """A finger on the screen. It yields a function that slides it to another point."""

    def dispatch(kind, *points):
        touches = [{"x": x, "y": y, "radiusX": 12, "radiusY": 12} for x, y in points]
        page.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    dispatch("touchStart", (x, y))
    yield lambda x, y: dispatch("touchMove", (x, y))
    dispatch("touchEnd")


def is_in_view(page, selector):
    """Whether all of it is on the screen, with nothing in front and nothing scrolled away."""
    return page.locator(selector).evaluate_all("""(nodes) => nodes.length && nodes.every((node) => {
        const box = node.getBoundingClientRect(), x = box.left + box.width / 2;
        return box.left >= 0 && box.right <= innerWidth && [box.top + 2, box.bottom - 2].every(
            (y) => node.contains(document.elementFromPoint(x, y)));
    })""")


def find_in_scene(page, is_wanted, fewest):
    """Where the 3D view has pixels of some colour, once it has enough of them."""
    box, deadline_s = page.locator("#scene").bounding_box(), time.monotonic() + START_S
    box["y"], box["height"] = box["y"] + 45, box["height"] - 135  # not the hint, nor a card
    while time.monotonic() < deadline_s:
        page.frames[1].evaluate(PAINT_A_FRAME)
        picture = Image.open(io.BytesIO(page.screenshot(clip=box, scale="css")))
        rows, columns = np.nonzero(is_wanted(*np.asarray(picture, int).transpose(2, 0, 1)[:3]))
        if len(rows) >= fewest:
            return box["x"] + np.median(columns), box["y"] + np.median(rows)
    pytest.fail("it was never drawn")
