// What each key does, on the page and inside the 3D view's frame.

import { isMidText, isTyping, onEnter } from "./commands.js";
import { hold, isDriveKey, release, releaseAll } from "./drive.js";
import { stop } from "./safety_buttons.js";

const ARROWS = { ArrowUp: "w", ArrowDown: "s", ArrowLeft: "a", ArrowRight: "d" };

// By place, not by letter, so that the pad keeps its shape on any keyboard.
const keyOf = (event) => ARROWS[event.code] ?? event.code.replace("Key", "").toLowerCase();

export function listenForKeys(view) {
  view.addEventListener("keydown", onKeyDown, true);
  view.addEventListener("keyup", (event) => release(keyOf(event)), true);
  view.addEventListener("blur", releaseAll); // an unfocused page hears of no release
  view.addEventListener("contextmenu", (event) => event.defaultPrevented || releaseAll());
}

function onKeyDown(event) {
  if (!act(event)) return;
  event.preventDefault();
  event.stopPropagation(); // viser would fly its camera with the same keys
}

// Returns whether the key was ours, and not the browser's.
function act(event) {
  if (event.key === "Escape") {
    stop("estop");
  } else if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
    releaseAll();
    return false;
  } else if (event.key === "Enter") {
    if (event.target.matches("button, a")) return false;
    releaseAll();
    if (!event.repeat) onEnter(event);
  } else if (event.code === "Space" && !(isTyping(event) && isMidText())) {
    stop("stop");
  } else if (isTyping(event) || (event.code in ARROWS && event.target.type === "range")) {
    releaseAll();
    return false;
  } else if (isDriveKey(keyOf(event))) {
    if (!event.repeat) hold(keyOf(event)); // after a stop it takes a new press
  } else {
    return false;
  }
  return true;
}
