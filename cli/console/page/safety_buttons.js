// Stop, Emergency stop, Reset and Arm. Stopping is made easy, and undoing it deliberate.

import { report, send } from "./connection.js";
import { byId, setText } from "./dom.js";
import { releaseAll } from "./drive.js";

const SETTLE_MS = 600; // before Reset or Arm can be pressed, so that a double tap does not count

const offers = new Map(); // for each of those buttons: what it would send, and since when
let pressed = null; // the offer that the last press began on
let lastStop = { verb: "stop", number: 0, isHeard: true };

export const hasUnheardStop = () => !lastStop.isHeard;

// `verb` is "stop" or "estop".
export function stop(verb) {
  releaseAll();
  const strongest = hasUnheardStop() && lastStop.verb === "estop" ? "estop" : verb;
  lastStop = { verb: strongest, number: lastStop.number + 1, isHeard: false };
  sendUnheardStop();
}

export function sendUnheardStop() {
  if (hasUnheardStop()) send(lastStop.verb, { stop_number: lastStop.number });
}

export function showSafetyButtons(status) {
  lastStop.isHeard ||= report.stop_heard === lastStop.number;
  offer(byId("reset"), status.can_reset ? "reset" : "");
  offer(byId("arming"), status.can_disarm ? "disarm" : status.can_arm ? "arm" : "");
  setText(byId("arming"), status.can_disarm ? "Disarm" : "Arm");
}

function offer(button, verb) {
  if (offers.get(button)?.verb !== verb) offers.set(button, { verb, since: performance.now() });
  button.disabled = !verb || performance.now() - offers.get(button).since < SETTLE_MS;
}

const isFromKeyboard = (click) => click.detail === 0;

for (const verb of ["stop", "estop"]) {
  byId(verb).onpointerdown = () => stop(verb);
  byId(verb).onclick = (click) => isFromKeyboard(click) && stop(verb);
}
addEventListener("pointerdown", ({ target }) => (pressed = !target.disabled && offers.get(target)), true);
for (const button of [byId("reset"), byId("arming")]) {
  button.onclick = (click) => {
    const offered = offers.get(button);
    if (isFromKeyboard(click) || pressed === offered) send(offered.verb);
    pressed = null;
  };
}
