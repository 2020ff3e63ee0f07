// The command box, which also searches the actions, and the cards for a preview and a refusal.
//
// Only the operator's own key or click ever moves the focus, so typing never turns into driving.

import { showActions } from "./actions.js";
import { isLive, report, send } from "./connection.js";
import { all, byId, element, setList, setText } from "./dom.js";
import { showPane } from "./panes.js";

const box = byId("text");
let query = "";
let sentText = ""; // what the box held when it was last sent
let replaced; // the number of the preview that was run or replaced, which reports may still hold

function currentPreview() {
  const isShown = isLive() && !report.refusal && report.preview?.number !== replaced;
  return isShown ? report.preview : null;
}

export const isTyping = (event) => event.target === box;
export const isMidText = () => box.selectionEnd - box.selectionStart < box.value.length;

// Enter runs a preview that is ready. Otherwise it goes to the box, or sends what that holds.
export function onEnter(event) {
  const preview = currentPreview();
  const isNewText = isTyping(event) && box.value.trim() && (box.value !== sentText || !preview);
  if (isNewText) sendBox();
  else if (preview?.phase === "ready") run();
  else {
    box.focus();
    box.select();
  }
}

export function showCommands(status, refusal) {
  if (!report.preview) replaced = undefined; // a restarted server counts from 0 again
  const preview = currentPreview();
  byId("preview-card").hidden = !preview;
  if (preview) {
    byId("preview-card").dataset.phase = preview.phase;
    setText(byId("label"), preview.label);
    setText(byId("reading"), preview.understood && `Understood: ${preview.understood}`);
    setText(byId("detail"), preview.detail);
    setText(byId("run").firstChild, preview.phase === "waiting" ? "Run unseen" : "Run");
    byId("run").disabled = preview.phase === "planning";
    byId("run").lastChild.hidden = preview.phase !== "ready";
  }
  byId("refusal").hidden = !refusal;
  byId("dismiss").hidden = !isLive();
  setText(byId("reason"), refusal?.reason ?? "");
  setList(byId("suggestions"), refusal?.suggestions ?? [], chip);
  showActions(query, chip, () => (query = ""));
  for (const button of all(".chips button, #send")) button.disabled = !status.takes_commands;
}

function chip(text) {
  return element("button", [text], { onclick: () => say(text) });
}

function say(text) {
  box.value = sentText = text;
  [replaced, query] = [report.preview?.number, ""];
  if (isLive()) send("say", { text });
  showPane("drive");
}

function sendBox() {
  if (!box.value.trim()) return;
  say(box.value);
  box.select(); // it stays to be corrected, and typing replaces it
  const mayMoveNow = !byId("preview").checked;
  const hasScreenKeyboard = matchMedia("(pointer: coarse)").matches;
  if (mayMoveNow || hasScreenKeyboard) box.blur();
}

function run() {
  if (!currentPreview()) return;
  send("run", { preview: report.preview.number });
  replaced = report.preview.number;
  if (box.value === sentText) box.value = "";
  box.blur(); // so that Space is the stop, and the keys drive
}

box.oninput = () => {
  query = box.value.trim();
  showPane("actions");
};
byId("say").onsubmit = (event) => {
  event.preventDefault();
  sendBox();
};
byId("run").onclick = run;
byId("discard").onclick = byId("dismiss").onclick = () => send("discard");
