"""`motion-gen console` in Chromium, directing the simulated robot, and closed to other pages."""

import contextlib
import http.client
import http.server
import io
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from node.live import START_S, running
from PIL import Image
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from motion_gen.cli.console import server
from motion_gen.cli.console.proposal import leaves
from motion_gen.core.errors import InputError
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2

COMMAND = [sys.executable, "-m", "motion_gen.cli", "console", "--port"]
# Drawing in software is slow, so the scene gets few frames and few pixels.
FEW_FRAMES = """if (window !== top) {
  window.requestAnimationFrame = (draw) =>
    setTimeout(() => top.paused || draw(performance.now()), 400);
  window.cancelAnimationFrame = clearTimeout;
}"""
FOUR_FRAMES = "async () => { for (const _ of Array(4)) await new Promise(requestAnimationFrame); }"
WINDOW = {"viewport": {"width": 1000, "height": 640}, "device_scale_factor": 0.5}


@pytest.fixture(scope="module")
def live():
    with (
        running(fenced="always") as live,
        subprocess.Popen([*COMMAND, "0"], stdout=subprocess.PIPE, text=True) as console,
    ):
        try:
            live.port = int(re.search(r":(\d+)", console.stdout.readline())[1])
            live.address, live.console = f"http://localhost:{live.port}", console
            yield live
        finally:
            console.kill()


@pytest.fixture(scope="module")
def browser():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not found:
        pytest.skip("needs Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


def control(live, origin=None):
    address = f"ws://localhost:{live.port}/control"
    return connect(
        address, origin=origin or live.address, proxy=None, max_queue=4, close_timeout=0.2
    )


def report_where(page, condition):
    deadline_s = time.monotonic() + START_S
    while not condition(report := json.loads(page.recv(30))):
        assert time.monotonic() < deadline_s, report
    return report


def wait_until_stopped(live):
    live.wait(lambda: live.status.reason == "stop was called")
    live.wait_until_idle()


def is_green(r, g, b):
    return (g > 150) & (g > r + 40) & (g > b + 30)


def status_of(live, path="/", **headers):
    with contextlib.closing(http.client.HTTPConnection("localhost", live.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


class TestInChromium:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, live):
        page = browser.new_page(**WINDOW)
        page.set_default_timeout(START_S * 1000)
        page.errors, page.addresses = [], []
        page.on("pageerror", page.errors.append)
        page.on("request", lambda request: page.addresses.append(request.url))
        page.add_init_script(FEW_FRAMES)
        page.goto(live.address)
        page.wait_for_selector("body[data-state=standing]")
        yield page
        page.close()

    @staticmethod
    def find(page, is_wanted, fewest):
        """Where the scene has pixels of some colour, once it has enough of them."""
        box, deadline_s = page.locator("#scene").bounding_box(), time.monotonic() + START_S
        box["height"] -= 90  # the hint, or the proposal
        while time.monotonic() < deadline_s:
            picture = Image.open(io.BytesIO(page.screenshot(clip=box, scale="css")))
            rows, columns = np.nonzero(is_wanted(*np.asarray(picture, int).transpose(2, 0, 1)[:3]))
            if len(rows) >= fewest:
                return box["x"] + np.median(columns), box["y"] + np.median(rows)
        pytest.fail("it was never drawn")

    @staticmethod
    def hold(page, live, key):
        """On a busy machine the planner may give up, and then it takes a new press."""
        for _ in range(10):
            page.keyboard.down(key)
            if live.client.wait_for(lambda: live.status.state == "moving", 5):
                return
            page.keyboard.up(key)
        pytest.fail(f"the robot does not move: {live.status}")

    def test_the_robot_and_the_fence_are_drawn_with_nothing_from_elsewhere(self, page, live):
        x, _ = self.find(page, lambda r, g, b: (r > 150) & (abs(r - b) < 25), 800)
        assert x == pytest.approx(330, abs=40)
        self.find(page, lambda r, g, b: (r > 180) & (b < r - 60), 200)
        assert all(re.match(f"(blob:)?{live.address}/|data:", url) for url in page.addresses)

    def test_a_refusal_is_shown_as_text(self, page):
        page.fill("#text", "<img src=x onerror=alert(1)>")
        page.keyboard.press("Enter")
        page.wait_for_selector("#proposal[data-phase=refused]")
        page.wait_for_selector("#refusals li:has-text('<img src=x')")
        assert page.locator("img").count() == 0
        assert page.is_disabled("#run")

    def test_a_dragged_hand_target_is_previewed(self, page):
        page.click("[data-side=right]")
        self.find(page, is_green, 10)
        page.frames[1].evaluate(FOUR_FRAMES)  # for a new handle to reach its place
        x, y = self.find(page, is_green, 10)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - 8)
        page.wait_for_timeout(100)
        page.mouse.move(x, y - 16)
        page.mouse.up()
        page.wait_for_selector("#proposal[data-phase=ready]:has-text('Reach the right hand')")
        page.click("[data-do=discard]")

    def test_a_click_is_previewed_and_moves_nothing_until_it_is_run(self, page, live):
        page.mouse.click(440, 440)
        page.wait_for_selector("#proposal[data-phase=ready]:has-text('Walk to')")
        x, y = map(float, re.findall(r"-?\d+\.\d+", page.inner_text("#label")))
        self.find(page, lambda r, g, b: (b > 110) & (b > r + 45), 100)
        page.evaluate("window.paused = true")  # from here on, the robot needs the processor
        assert np.hypot(x, y) > 0.4
        assert live.observer.pose().distance < 0.1
        page.keyboard.press("Enter")
        live.wait(lambda: live.status.action)
        page.keyboard.press("Space")
        wait_until_stopped(live)

    def test_escape_latches_even_while_typing(self, page):
        page.focus("#text")
        page.keyboard.press("Escape")
        page.wait_for_selector("body[data-state=estop]")
        page.click("#reset")
        page.wait_for_selector("body[data-state=standing]")

    def test_releasing_a_key_or_closing_the_tab_stops_the_robot(self, page, live):
        self.hold(page, live, "a")
        page.keyboard.up("a")
        live.wait_until_idle()
        assert not page.errors
        self.hold(page, live, "d")
        page.close()
        wait_until_stopped(live)
        live.wait_until_the_robot_stands()


def test_another_page_can_neither_connect_nor_frame_it(live, browser):
    class Elsewhere(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{live.address}"></iframe>'.encode())

    opens = """(url) => new Promise((tell) => Object.assign(new WebSocket(url),
        {onopen: () => tell(true), onerror: () => tell(false)}))"""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Elsewhere) as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://localhost:{elsewhere.server_port}")
        assert page.frames[1].locator("#stop").count() == 0
        for path in ("/control", "/index.html"):
            assert not page.evaluate(opens, f"ws://localhost:{live.port}{path}")
        page.close()
        elsewhere.shutdown()


def test_only_its_own_origin_and_address_are_served(live):
    assert status_of(live) == status_of(live, Host="localhost:9999") == 200  # as through a tunnel
    assert status_of(live, Host=f"localhost.example.invalid:{live.port}") == 403
    assert status_of(live, **{"Sec-Fetch-Site": "cross-site"}) == 403
    assert status_of(live, "/index.html?websocket=ws://localhost:1") == 404
    for origin in ("null", "http://example.invalid", "http://localhost:1"):
        with pytest.raises(InvalidStatus, match="403"):
            control(live, origin)


def test_what_is_run_is_what_was_previewed(live):
    from std_msgs.msg import String

    def on_event(text):
        if (event := json.loads(text.data))["event"] == "start":
            seeds.append(event["seed"])

    seeds = []
    live.client.node.create_subscription(String, "events", on_event, 100)
    live.wait_until_idle()
    with control(live) as page:
        for junk in ("[", "3", '{"do": "damp"}', '{"do": "drive", "keys": ["w"], "speed": 99}'):
            page.send(junk)
        page.send(json.dumps({"do": "say", "text": "turn left 45 degrees"}))
        shown = report_where(page, lambda r: r["proposal"] and r["proposal"]["phase"] == "ready")
        assert sum("unusable" in words for _, words in shown["refusals"]) == 4
        number = shown["proposal"]["number"]
        page.send(json.dumps({"do": "run", "proposal": number - 1}))
        assert json.loads(page.recv(30))["proposal"]
        page.send(json.dumps({"do": "run", "proposal": number}))
        live.wait(lambda: len(seeds) == 2)
        assert seeds[0] == seeds[1]
    wait_until_stopped(live)


def test_a_connection_that_falls_silent_stops_what_it_started(live):
    with control(live) as page:
        page.send(json.dumps({"do": "preview", "on": False}))
        page.send(json.dumps({"do": "say", "text": "turn left"}))
        live.wait(lambda: live.status.action)
        wait_until_stopped(live)  # with its reports left unread, it soon answers no ping


def test_a_preview_knows_when_it_crosses_the_fence(robot):
    fence = Pose2(1, 0, 0.5).move_points(np.array([[2, 1], [2, -1], [-2, -1], [-2, 1]]))
    for x, y, is_outside in ((1.9, 0.9, False), (2.1, 0, True), (0, -1.1, True), (-2.1, 0, True)):
        motion = Motion.still(robot.stand(Pose2(1, 0, 0.5) @ Pose2(x, y)), 2)
        assert leaves(fence, motion) == is_outside
        assert not leaves(fence[:0], motion)


def test_a_port_in_use_is_named(live):
    with pytest.raises(InputError, match=f"port {live.port}"):
        server.start(live.port, control=None)


def test_ctrl_c_ends_it_quietly(live):
    live.console.send_signal(signal.SIGINT)
    assert live.console.wait(30) == 0
