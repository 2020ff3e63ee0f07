// Stop, Emergency stop, Reset and Arm. Stopping is made easy, and undoing it deliberate.

import { report, send } from "./connection.js";
import { isFromKeyboard, offer, onPress } from "./deliberate.js";
import { byId, setText } from "./dom.js";
import { releaseAll } from "./drive.js";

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

for (const verb of ["stop", "estop"]) {
  byId(verb).onpointerdown = () => stop(verb);
  byId(verb).onclick = (click) => isFromKeyboard(click) && stop(verb);
}
for (const id of ["reset", "arming"]) onPress(byId(id), send);
