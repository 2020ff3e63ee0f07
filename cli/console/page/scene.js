// The 3D view: viser's own page in a frame. It is dimmed unless it is known to be live.

import { isLive, report } from "./connection.js";
import { byId, setText } from "./dom.js";
import { listenForKeys } from "./keyboard.js";

const OLDEST_PICTURE_S = 1.5;
const CAMERA_ROOM = { min: { x: -30, y: 0.1, z: -30 }, max: { x: 30, y: 3, z: 30 } }; // m, y up
const VISER_PANELS = "[data-floating-window], .mantine-Notifications-root, #root .mantine-Paper-root";
const HAND_HINT = "Drag the ball. Turn the view to move it nearer or further.";
const HINTS = {
  "": "Tap or click the floor to walk there. Drag to look around.",
  goal: "Drag the disc to move the goal, and the ball to set the facing.",
  left: `${HAND_HINT} Left puts it away.`,
  right: `${HAND_HINT} Right puts it away.`,
};

const frame = byId("scene");
let sceneId;

// Viser has no public way in from the browser. Without this one, the view stays dimmed.
const viser = () => frame.contentWindow.__viserMutable;

export function showScene() {
  if (isLive() && report.scene_id !== sceneId) {
    sceneId = report.scene_id;
    frame.contentWindow.location.replace(`/scene/${sceneId}/?darkMode`);
  }
  const problem = whyNotLive();
  frame.parentElement.classList.toggle("live", !problem);
  setText(byId("stale"), problem && `Not live: ${problem}`);
  setText(byId("hint"), HINTS[report.target ?? ""]);
  keepCameraAboveFloor(viser()?.cameraControl);
}

function whyNotLive() {
  if (!isLive()) return "reconnecting to the console";
  const drawnAt = viser()?.nodePoseData["/clock"]?.position[0]; // see Scene.stamp
  if (!drawnAt) return "loading the view";
  if (Math.abs(report.clock - drawnAt) > OLDEST_PICTURE_S) return "the view has fallen behind";
  return report.is_measured ? "" : "no joint readings arrive from the robot";
}

function keepCameraAboveFloor(camera) {
  if (!camera || camera.maxPolarAngle < Math.PI / 2) return;
  camera.maxPolarAngle = 0.48 * Math.PI;
  camera.setBoundary(CAMERA_ROOM);
}

frame.onload = () => {
  const style = frame.contentDocument.createElement("style");
  style.textContent = `${VISER_PANELS} { display: none !important; }`;
  frame.contentDocument.head.append(style);
  listenForKeys(frame.contentWindow);
  // A touch starts out captured, which viser takes for a drag, so it would ignore every tap.
  const uncapture = (event) => event.target.releasePointerCapture(event.pointerId);
  frame.contentWindow.addEventListener("pointerdown", uncapture, true);
};
byId("home").onclick = () => viser()?.resetCameraPose(false);
