// The card for the running command: how it was understood, its steps, and its next cue.

import { isLive, report, send } from "./connection.js";
import { offer, onPress } from "./deliberate.js";
import { byId, element, setList, setText } from "./dom.js";

let scrolledTo; // the step that was last brought into view; the operator may scroll meanwhile

export function showProgress() {
  const progress = isLive() ? report.progress : null;
  byId("progress").hidden = !progress;
  offer(byId("trigger"), progress?.trigger ? progress.next_cue : "");
  offer(byId("release"), progress?.layer ?? "");
  if (!progress) {
    scrolledTo = undefined;
    return;
  }
  setText(byId("understood"), progress.heading);
  setText(byId("time-left"), progress.time_left);
  showSteps(progress.steps, progress.step);
  byId("cue-row").hidden = !progress.next_cue;
  setText(byId("cue"), progress.next_cue);
  byId("trigger").hidden = !progress.trigger;
  byId("layer-row").hidden = !progress.layer;
  byId("release").hidden = progress.steps.length > 0; // as a new command, it would end a script
  setText(byId("layer"), progress.layer);
  setList(byId("notes"), progress.notes, (note) => element("li", [note]));
}

function showSteps(steps, playing) {
  const list = byId("steps");
  setList(list, steps, (name) => element("li", [name]));
  [...list.children].forEach((row, step) => {
    row.className = step < playing ? "done" : step === playing ? "playing" : "";
  });
  if (playing !== scrolledTo) list.scrollTop = list.children[playing]?.offsetTop ?? 0;
  scrolledTo = playing;
}

onPress(byId("trigger"), () => send("trigger", { name: report.progress.trigger }));
onPress(byId("release"), () => send("release"));
