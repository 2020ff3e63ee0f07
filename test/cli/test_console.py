"""`motion-gen console` in Chromium, directing the simulated robot, and closed to other pages."""

import contextlib
import http.client
import http.server
import json
import re
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from console_parts import (
    PHONE,
    ConsoleProcess,
    Link,
    find_in_scene,
    is_in_view,
    middle_of,
    open_tab,
    touching,
    wait_for_state,
)
from node.live import START_S, running
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from motion_gen.cli.console import server
from motion_gen.cli.console.access import Access
from motion_gen.core.errors import InputError, Refused
from motion_gen.formats.script import read_script

# For each width: where the stop buttons are, if nothing covers them. A copy of the page in a frame
# is resized, which is much quicker than resizing the window.
STOPS_AT_EVERY_WIDTH = """async (height) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  const copy = frame.contentDocument;
  const parts = [...document.body.children].filter((part) => part !== frame);
  copy.write("<!doctype html>");
  copy.close();
  Object.assign(copy.body.dataset, document.body.dataset);
  copy.body.append(...parts.map((part) => part.cloneNode(true)));
  await Promise.all([...document.querySelectorAll("link[rel=stylesheet]")].map((link) =>
    new Promise((onload) => copy.head.append(Object.assign(link.cloneNode(), { onload })))));
  copy.querySelectorAll("#scene, section").forEach((part) => part.remove());
  const others = [...copy.querySelectorAll("header, header button, main, aside")];
  const places = [];
  for (let width = 320; width <= 1400; width++) {
    frame.style.cssText = `position: fixed; border: 0; width: ${width}px; height: ${height}px`;
    places.push(["stop", "estop"].map((id) => {
      const a = copy.getElementById(id).getBoundingClientRect();
      const isClear = others.map((other) => other.getBoundingClientRect()).every((b) =>
        b.left >= a.right || b.right <= a.left || b.top >= a.bottom || b.bottom <= a.top);
      return isClear && a.right <= width && a.height >= 44 && a.width >= 88 && [a.x, a.y, a.width];
    }));
  }
  frame.remove();
  return places;
}"""
CAMERA_HEIGHT = "() => __viserMutable.camera.position.y"
MARKER_IS_PLACED = "() => __viserMutable.nodeRefFromName['/world/target']?.position.z > 0.3"


@pytest.fixture(scope="module")
def live():
    with (
        running(fenced="always") as live,
        contextlib.closing(ConsoleProcess("--port", "0")) as console,
    ):
        live.console, live.port, live.address = console, console.port, console.address
        yield live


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
    return connect(address, origin=origin or live.address, proxy=None, close_timeout=0.2)


def report_where(page, condition):
    deadline_s, report = time.monotonic() + START_S, {}
    while not condition(report := report | json.loads(page.recv(30))):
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


def send_text(page, text):
    page.fill("#text", text)
    page.keyboard.press("Enter")


def wait_for_preview(page, label=""):
    page.wait_for_selector(f"#preview-card[data-phase=ready]:has-text('{label}')")
    return [float(number) for number in re.findall(r"-?[\d.]+", page.inner_text("#label"))]


def reset(live):
    """Once the robot stands."""

    def is_reset():
        with contextlib.suppress(Refused):
            live.client.call("reset")
            return True

    live.wait(is_reset)
    live.wait_until_idle()


class TestOnAPhone:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, live):
        with open_tab(browser, live.address, PHONE) as page:
            yield page

    def test_the_stop_buttons_never_move_and_are_never_covered(self, page, live):
        before = page.evaluate(STOPS_AT_EVERY_WIDTH, 720)
        live.client.call("estop")
        send_text(page, "walk 0 m " + "and so on " * 50)
        page.wait_for_selector("#refusal")
        page.wait_for_selector("#reset:enabled")
        assert page.evaluate(STOPS_AT_EVERY_WIDTH, 720) == before
        assert len(before) == 1081
        assert all(map(all, before))
        reset(live)

    @pytest.mark.parametrize("width", [320, 375, 390, 412, 560, 760, 1024, 1400])
    def test_a_touch_on_emergency_stop_leaves_it_latched(self, page, live, width):
        page.set_viewport_size({"width": width, "height": 720})
        wait_for_state(page, "standing")
        with touching(page, *middle_of(page, "#estop")):
            page.wait_for_timeout(150)
        page.wait_for_selector("#activity:has-text('pressed in this tab')")
        page.wait_for_timeout(150)
        assert live.status.state == "estop"
        reset(live)

    def test_reset_counts_only_a_press_that_began_on_it(self, page, live):
        page.set_viewport_size(PHONE["viewport"])
        wait_for_state(page, "standing")
        for start in ("#estop", "#reset"):  # the second while Reset is still greyed out
            with touching(page, *middle_of(page, start)) as slide:
                live.client.call("estop")
                page.wait_for_selector("#reset:enabled")
                slide(*middle_of(page, "#reset"))
            page.wait_for_timeout(300)
            assert live.status.state == "estop"
            page.tap("#reset")
            wait_for_state(page, "standing")

    @pytest.mark.parametrize("size", [(320, 568), (390, 720), (568, 320), (844, 390)])
    def test_the_stops_the_pad_and_a_refusal_are_in_view(self, page, size):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        send_text(page, "make me a sandwich " * 50)
        page.wait_for_selector("#suggestions button")
        assert is_in_view(page, "#stops button, #pad button, #reason, #suggestions :first-child")
        key = page.locator("[data-key=w]").bounding_box()
        assert min(key["width"], key["height"]) >= 44
        page.tap("#dismiss")
        page.wait_for_selector("#refusal", state="hidden")

    def test_suggestions_and_found_actions_can_be_tapped(self, page):
        page.set_viewport_size(PHONE["viewport"])
        send_text(page, "make me a sandwich")
        page.tap("#suggestions :text-is('turn left')")
        page.wait_for_selector("#label:text-is('turn left')")
        page.fill("#text", "RIGHT tur")
        page.wait_for_selector("#count:has-text(' of ')")
        assert page.locator("#actions button").all_inner_texts() == ["turn right"]
        page.tap("#actions button")
        page.wait_for_selector("#label:text-is('turn right')")
        page.tap("#stop")

    def test_actions_are_narrowed_by_kind(self, page, live):
        page.tap("nav [data-pane=actions]")
        kind = live.status.action_kinds[-1]
        page.tap(f"#kinds [value='{kind}']")
        offered = zip(live.status.actions, live.status.action_kinds, strict=True)
        names = [name for name, its_kind in offered if its_kind == kind]
        page.wait_for_selector(f"#kinds [value='{kind}'][aria-pressed=true]")
        assert page.locator("#actions button").all_inner_texts() == names
        page.fill("#text", "juggle")
        page.wait_for_selector("#no-action")
        page.tap("nav [data-pane=drive]")

    def test_a_preview_says_what_was_understood(self, page, live):
        live.wait_until_idle()
        send_text(page, "go back 25 cm")
        page.wait_for_selector("#reading:has-text('0.25 m')")
        page.tap("#discard")

    def test_a_running_script_shows_its_steps_and_one_tap_gives_one_cue(self, page, live, tmp_path):
        steps = [{"wait": 0.2, "name": "<b>rest"}] + [{"wait": 0.2, "trigger": "go"}] * 2
        (script := tmp_path / "show.yaml").write_text(json.dumps(steps))
        live.wait_until_idle()
        with ThreadPoolExecutor(1) as background, contextlib.ExitStack() as stack:
            stack.callback(live.client.call, "stop")  # or a failure would leave it waiting
            outcome = background.submit(live.client.perform, read_script(script).steps)
            page.wait_for_selector("#trigger:enabled")
            assert page.locator("#steps li").all_inner_texts()[0] == "<b>rest"
            assert is_in_view(page, "#stops button, #pad button, #cue-row")
            page.tap("#trigger")
            page.wait_for_selector("#understood:text-is('Step 2 of 3')")
            page.wait_for_timeout(800)
            assert not outcome.done()
            page.tap("#trigger")
            assert outcome.result(30).succeeded
        page.wait_for_selector("#progress", state="hidden")

    def test_the_pad_drives_until_the_finger_lifts(self, page, live):
        live.wait_until_idle()
        with touching(page, *middle_of(page, "[data-key=a]")):
            live.wait(lambda: live.status.action)
        live.wait_until_idle()

    def test_a_saved_recording_can_be_downloaded(self, page, live):
        page.tap("[data-pane=log]")
        page.tap("#save")
        with page.expect_download() as download:
            page.tap("#recordings a")
        saved = Path(page.inner_text("#recordings li").removeprefix("Download"))
        assert download.value.path().read_bytes() == saved.read_bytes()
        assert status_of(live, f"/recordings/../recordings/{saved.name}") == 404


class TestAtAKeyboard:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, live):
        with open_tab(browser, live.address) as page:
            yield page

    def test_a_refusal_is_shown_as_text(self, page):
        send_text(page, "<img src=x onerror=alert(1)>")
        page.wait_for_selector("#reason:has-text('<img src=x')")
        page.wait_for_selector("#refusals li:has-text('<img src=x')")
        assert page.locator("img").count() == 0

    def test_a_refused_text_stays_and_ends_the_preview_before_it(self, page, live):
        send_text(page, "walk backward 0.3 m")
        wait_for_preview(page)
        live.wait_until_idle()
        plans = live.status.plans_accepted
        send_text(page, "walk 0 m")
        page.keyboard.press("Enter")  # before the server has answered
        page.wait_for_selector("#reason:has-text('above zero')")
        page.keyboard.press("Enter")
        page.wait_for_timeout(500)
        assert page.input_value("#text") == "walk 0 m"
        assert page.is_hidden("#preview-card")
        assert live.status.plans_accepted == plans

    @pytest.mark.parametrize("previewed", [False, True])
    def test_what_is_typed_after_a_refusal_goes_into_the_box(self, page, live, previewed):
        page.set_checked("#preview", previewed)
        send_text(page, "do a backflip")
        page.wait_for_selector("#reason:has-text('backflip')")
        page.keyboard.press("Enter")
        page.keyboard.type("walk backward", delay=20)
        assert page.input_value("#text") == "walk backward"
        assert live.status.state == "standing"

    def test_a_preview_that_would_leave_the_fence_is_refused(self, page):
        page.check("#preview")
        send_text(page, "walk forward 8 m")
        page.wait_for_selector("#reason:has-text('fence')")
        assert page.is_hidden("#preview-card")

    def test_arrow_keys_move_the_focused_slider(self, page):
        page.focus("#speed")
        page.keyboard.down("ArrowLeft")
        page.wait_for_selector("#pace:text-is('0.25 m/s')")
        assert page.locator(".held").count() == 0
        page.keyboard.up("ArrowLeft")

    def test_escape_latches_even_while_typing(self, page):
        page.focus("#text")
        page.keyboard.press("Escape")
        wait_for_state(page, "estop")
        page.click("#reset")
        wait_for_state(page, "standing")

    def test_tabs_are_independent_and_a_stop_says_who_called_it(self, page, live, browser):
        with open_tab(browser, live.address) as watcher:
            watcher.click("#stop")
            page.wait_for_selector("#activity:text-is('stopped in another tab')")
            watcher.uncheck("#preview")
            send_text(page, "turn left for 1 second")
            wait_for_preview(page)
            assert watcher.is_hidden("#preview-card")
            live.wait_until_idle()
            page.keyboard.press("Enter")
            live.wait(lambda: live.status.action)
        page.wait_for_timeout(700)
        assert live.status.reason != "stop was called"
        page.click("#stop")
        page.wait_for_selector("#activity:text-is('stopped in this tab')")
        live.wait_until_idle()

    def test_releasing_a_key_or_closing_the_tab_stops_the_robot(self, page, live, browser):
        with open_tab(browser, live.address) as driver:
            driver.keyboard.down("a")
            live.wait(lambda: live.status.action)
            driver.keyboard.up("a")
            live.wait_until_idle()
            driver.keyboard.down("d")
            live.wait(lambda: live.status.action)
        page.wait_for_selector("#activity:has-text('closed or lost its link')")
        live.wait_until_the_robot_stands()


class TestThe3dView:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, live):
        with (
            contextlib.closing(Link(live.port)) as link,
            open_tab(browser, link.address, with_scene=True) as page,
        ):
            page.link = link
            page.wait_for_selector("main.live")
            yield page

    def test_the_robot_and_the_fence_are_drawn_with_nothing_from_elsewhere(self, page):
        x, _ = find_in_scene(page, lambda r, g, b: (r > 150) & (abs(r - b) < 25), 600)
        assert x == pytest.approx(330, abs=90)
        find_in_scene(page, lambda r, g, b: (r > 180) & (b < r - 60), 200)
        assert all(re.match(f"(blob:)?{page.link.address}/|data:", url) for url in page.addresses)

    def test_the_ball_at_the_wrist_is_dragged_with_a_finger(self, page):
        page.click("[data-side=right]")
        page.frames[1].wait_for_function(MARKER_IS_PLACED, polling=100)
        x, y = find_in_scene(page, is_green, 10)
        with touching(page, x, y) as slide:
            for up in (8, 16, 24):
                slide(x, y - up)
        height_m = wait_for_preview(page, "Reach the right hand")[2]
        assert 0.75 < height_m < 1.0
        page.click("#discard")

    def test_a_tap_is_previewed_and_moves_nothing_until_it_is_run(self, page, live):
        start = live.observer.pose()
        page.touchscreen.tap(440, 440)
        x, y, _ = wait_for_preview(page, "Walk to")
        find_in_scene(page, lambda r, g, b: (b > 110) & (b > r + 45), 100)
        assert np.hypot(x - start.x, y - start.y) > 0.4
        assert start.to(live.observer.pose()).distance < 0.1
        page.keyboard.press("Enter")
        live.wait(lambda: live.status.action)
        page.keyboard.press("Space")
        wait_until_stopped(live)

    def test_a_view_that_is_not_being_drawn_is_dimmed(self, page):
        page.evaluate("window.paused = true")
        page.wait_for_selector("#stale:has-text('fallen behind')")
        assert page.eval_on_selector("#scene", "view => getComputedStyle(view).opacity") == "0.25"
        page.evaluate("window.paused = false")
        page.wait_for_selector("main.live")

    def test_the_camera_stays_above_the_floor_and_can_be_reset(self, page):
        page.mouse.move(100, 600)
        page.mouse.down()
        page.mouse.move(100, 130, steps=2)
        page.mouse.up()
        page.frames[1].wait_for_function(f"({CAMERA_HEIGHT})() < 1", polling=100)
        assert page.frames[1].evaluate(CAMERA_HEIGHT) > 0.45
        page.click("#home")
        page.frames[1].wait_for_function(f"({CAMERA_HEIGHT})() > 1.99", polling=100)

    def test_a_dropped_link_stops_the_robot_and_an_emergency_stop_outlasts_it(self, page, live):
        page.uncheck("#preview")
        send_text(page, "turn left")
        live.wait(lambda: live.status.action)
        page.link.cut()
        page.click("#estop")
        page.wait_for_selector("#reason:has-text('did not get through')")
        assert page.is_visible("#stale")
        assert page.locator("#pad :enabled, #send:enabled, #arming:enabled").count() == 0
        wait_until_stopped(live)
        page.link.restore()
        wait_for_state(page, "estop")
        page.wait_for_selector("main.live")
        assert page.is_hidden("#refusal")
        reset(live)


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
        for path in ("/control", "/scene/0"):
            assert not page.evaluate(opens, f"ws://localhost:{live.port}{path}")
        page.close()
        elsewhere.shutdown()


def test_only_its_own_origin_and_address_are_served(live):
    assert status_of(live) == status_of(live, Host="localhost:9999") == 200  # as through a tunnel
    assert status_of(live, Host=f"localhost.example.invalid:{live.port}") == 403
    assert status_of(live, **{"Sec-Fetch-Site": "cross-site"}) == 403
    assert status_of(live, "/scene/0/?websocket=ws://localhost:1") == 404
    for origin in ("null", "http://example.invalid", "http://localhost:1"):
        with pytest.raises(InvalidStatus, match="403"):
            control(live, origin)


def test_on_a_network_it_needs_its_key_which_outlasts_a_restart(live, browser):
    options = ["--host", "127.0.0.1", "--port"]
    with (
        contextlib.closing(ConsoleProcess(*options, "0")) as console,
        open_tab(browser, console.address, PHONE) as page,
    ):
        for path in ("/", "/main.js", "/?key=", "/?key=0123456789abcdef"):
            assert status_of(console, path, Cookie="motion_gen_key=0") == 403
        with pytest.raises(InvalidStatus, match="403"):
            control(console, f"http://localhost:{console.port}")
        console.close()
        wait_for_state(page, "lost")
        with contextlib.closing(
            ConsoleProcess(*options, str(console.port), "--namespace", "/none")
        ):
            wait_for_state(page, "offline")  # reconnected, to a namespace with no robot


@pytest.mark.parametrize("host", ["0.0.0.0", "robot", "::"])
def test_it_listens_at_one_named_address_only(host):
    with pytest.raises(InputError, match="--host needs"):
        Access.on_network(host)


def test_what_is_run_is_what_was_previewed(live):
    from std_msgs.msg import String

    def on_event(text):
        if (event := json.loads(text.data))["event"] == "outcome":
            seeds.append(event["seed"])

    seeds = []
    live.client.node.create_subscription(String, "events", on_event, 100)
    live.wait_until_idle()
    with control(live) as page:
        for junk in ("[", "3", '{"do": "damp"}', '{"do": "drive", "keys": ["w"], "speed": 99}'):
            page.send(junk)
        page.send(json.dumps({"do": "say", "text": "turn left 45 degrees"}))
        shown = report_where(page, lambda r: r["preview"] and r["preview"]["phase"] == "ready")
        assert sum("unusable" in words for _, words in shown["refusals"]) == 4
        number = shown["preview"]["number"]
        page.send(json.dumps({"do": "run", "preview": number - 1}))
        assert "preview" not in json.loads(page.recv(30))  # a report holds only what changed
        page.send(json.dumps({"do": "run", "preview": number}))
        live.wait(lambda: len(seeds) == 2)
        assert seeds[0] == seeds[1] >= 0
    live.wait_until_idle()


def test_a_port_in_use_is_named(live):
    with pytest.raises(InputError, match=f"port {live.port}"):
        server.start("127.0.0.1", live.port, routes=None, serve_tab=None)


def test_the_page_says_what_is_down(live, browser):
    with open_tab(browser, live.address) as page:
        live.kill("recorder_node")
        page.click("#save")
        live.kill("sim_robot_node")
        wait_for_state(page, "unwatched")
        assert page.is_disabled("#send")
        live.kill("motion_gen_node")
        page.wait_for_selector("#activity:has-text('planner is not running')")
        live.kill("guard_node")
        wait_for_state(page, "offline")
        page.wait_for_selector("#reason:has-text('The recording was not saved: the recorder')")
        live.console.process.send_signal(signal.SIGINT)
        wait_for_state(page, "lost")
    assert live.console.process.wait(30) == 0
