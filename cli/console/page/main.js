// Starts the page, and shows each report from the server.

import { showCommands } from "./commands.js";
import { connect, isLive, report, send } from "./connection.js";
import { byId, setText } from "./dom.js";
import { showDrive } from "./drive.js";
import { listenForKeys } from "./keyboard.js";
import { showLog } from "./panes.js";
import { showProgress } from "./progress.js";
import { hasUnheardStop, sendUnheardStop, showSafetyButtons } from "./safety_buttons.js";
import { showScene } from "./scene.js";

const LOST = {
  state: "lost", title: "No connection", colour: "red",
  detail: "The console's server does not answer, so no button works. Use the robot's remote.",
};
const UNHEARD_STOP = {
  reason: "The stop did not get through. Use the robot's remote. It is sent once the link is back.",
};

function show() {
  const status = isLive() ? report.status : LOST;
  Object.assign(document.body.dataset, { state: status.state, colour: status.colour });
  setText(byId("title"), status.title);
  setText(byId("activity"), status.detail);
  showSafetyButtons(status);
  showDrive(status);
  showCommands(status, isLive() ? report.refusal : hasUnheardStop() ? UNHEARD_STOP : null);
  showProgress();
  showLog();
  showScene();
}

function sendOptions() {
  send("options", { preview: byId("preview").checked, follow: byId("follow").checked });
}

byId("preview").onchange = byId("follow").onchange = sendOptions;
// Enter must run the preview, and not press the button that was last clicked.
addEventListener("click", (event) => event.detail && event.target.closest("button, a")?.blur());
listenForKeys(window);
connect(() => {
  sendUnheardStop();
  sendOptions();
}, show);
