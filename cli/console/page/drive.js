// Driving: the pad, the keys that are held, and the speed.

import { report, send } from "./connection.js";
import { all, byId, setText } from "./dom.js";

const REPEAT_MS = 100;
const PAD = new Map(all("[data-key]").map((button) => [button.dataset.key, button]));
const held = new Set();

export const isDriveKey = (key) => PAD.has(key);

export function hold(key) {
  if (PAD.get(key).disabled) return;
  held.add(key);
  sendHeld();
}

export function release(key) {
  if (held.delete(key)) sendHeld();
}

export function releaseAll() {
  if (!held.size) return;
  held.clear();
  sendHeld();
}

export function showDrive(status) {
  if (!status.takes_commands) releaseAll();
  for (const button of all("#drive-pane button")) button.disabled = !status.takes_commands;
  for (const button of all("[data-side]")) button.ariaPressed = button.dataset.side === report.target;
  if (report.speeds) setText(byId("pace"), `${report.speeds[byId("speed").value].toFixed(2)} m/s`);
}

function sendHeld() {
  for (const [key, button] of PAD) button.classList.toggle("held", held.has(key));
  send("drive", { keys: [...held], speed: Number(byId("speed").value) });
}

for (const [key, button] of PAD) {
  button.onpointerdown = (event) => event.button === 0 && hold(key);
  button.onpointerup = button.onpointercancel = () => release(key);
  button.onpointerleave = (event) => event.buttons && release(key);
}
// A long touch would open a menu, and that would end the drive.
byId("pad").oncontextmenu = (event) => event.preventDefault();
for (const button of all("[data-side]")) button.onclick = () => send("hand", button.dataset);
setInterval(() => held.size && sendHeld(), REPEAT_MS);
