// The panes that take turns on a phone, and the one for recordings, refusals and figures.

import { isLive, report, send } from "./connection.js";
import { all, byId, element, setList, setText } from "./dom.js";

const recordings = new Map(); // by path. The page keeps them, so that they outlast a dropped link

export function showPane(name) {
  document.body.dataset.pane = name;
  for (const button of all("nav button")) button.ariaCurrent = button.dataset.pane === name;
}

export function showLog() {
  byId("save").disabled = !isLive();
  for (const recording of report.recordings ?? []) recordings.set(recording.path, recording);
  setList(byId("recordings"), [...recordings.values()].reverse(), recordingRow);
  setList(byId("refusals"), report.refusals ?? [], ([time, reason]) =>
    element("li", [element("time", [time]), reason]),
  );
  setText(byId("model"), isLive() ? report.model : "");
  setList(byId("figures"), Object.entries(isLive() ? report.figures : {}), ([name, value]) =>
    element("div", [element("dt", [name]), element("dd", [value])]),
  );
}

function recordingRow({ path, link }) {
  const source = link
    ? element("a", ["Download"], { href: link, download: "" })
    : element("span", ["On the recorder's machine:"]);
  return element("li", [source, path]);
}

for (const button of all("nav button")) button.onclick = () => showPane(button.dataset.pane);
byId("save").onclick = () => send("save_recording");
showPane("drive");
