// The console's panel. Whatever comes from the robot or the operator is only ever set as text.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const ARROWS = { ArrowUp: "w", ArrowDown: "s", ArrowLeft: "a", ArrowRight: "d" };
const PAD = new Map(all("[data-key]").map((button) => [button.dataset.key, button]));
const REPEAT_MS = 100;
const SILENCE_MS = 3000;
const LOST = {
  state: "offline", title: "No connection", activity: "motion-gen console does not answer",
  notice: "", proposal: null, figures: {},
};

const held = new Set();
let socket;
let shown = {};
let heardAt = 0;

function connect() {
  socket = new WebSocket(`ws://${location.host}/control`);
  socket.onmessage = (event) => {
    heardAt = performance.now();
    show(JSON.parse(event.data));
  };
  socket.onclose = () => {
    show(LOST);
    setTimeout(connect, 1000);
  };
}

function send(verb, details = {}) {
  if (["stop", "estop"].includes(verb)) letGo();
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: verb, ...details }));
}

// Showing

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const painters = {
  state(state) {
    document.body.dataset.state = state;
    byId("arm").hidden = state !== "disarmed";
    byId("disarm").hidden = !["standing", "moving", "stopping"].includes(state);
    byId("reset").hidden = state !== "estop";
    if (["offline", "estop"].includes(state)) letGo();
  },
  actions(actions) {
    const chip = (text) => Object.assign(element("button", text), { onclick: () => say(text) });
    byId("actions").replaceChildren(...actions.map(chip));
    byId("known").replaceChildren(...actions.map((text) => element("option", text)));
  },
  figures(figures) {
    const tile = ([name, value]) => element("div", element("dt", name), element("dd", value));
    byId("figures").replaceChildren(...Object.entries(figures).map(tile));
  },
  refusals(refusals) {
    const row = ([time, words]) => element("li", element("time", time), words);
    byId("refusals").replaceChildren(...refusals.map(row));
  },
  options(options) {
    for (const [name, on] of Object.entries(options)) byId(name).checked = on;
  },
  speeds: showSpeed,
  proposal(proposal) {
    byId("proposal").hidden = !proposal;
    if (!proposal) return;
    byId("proposal").dataset.phase = proposal.phase;
    byId("label").textContent = proposal.label;
    byId("detail").textContent = proposal.detail;
    byId("run").disabled = !["waiting", "ready"].includes(proposal.phase);
    byId("run").firstChild.data = proposal.phase === "waiting" ? "Run unseen " : "Run ";
  },
};

function show(report) {
  for (const [name, value] of Object.entries(report)) {
    if (JSON.stringify(value) === JSON.stringify(shown[name])) continue;
    shown[name] = value;
    if (painters[name]) painters[name](value);
    else byId(name).textContent = value;
  }
}

function showSpeed() {
  byId("pace").textContent = `${shown.speeds[byId("speed").value].toFixed(2)} m/s`;
}

// Driving

function drive() {
  for (const [key, button] of PAD) button.classList.toggle("held", held.has(key));
  send("drive", { keys: [...held], speed: Number(byId("speed").value) });
}

function hold(key) {
  held.add(key);
  drive();
}

function release(key) {
  if (held.delete(key)) drive();
}

function letGo() {
  if (!held.size) return;
  held.clear();
  drive();
}

// By place, not by letter, so that the pad keeps its shape on any keyboard.
const keyOf = (event) => ARROWS[event.code] ?? event.code.replace("Key", "").toLowerCase();

function onKeyDown(event) {
  const key = keyOf(event);
  const isTyping = event.target === byId("text");
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "Escape") send("estop");
  else if (isTyping || isChord) return letGo();
  else if (event.code === "Space") send("stop");
  else if (PAD.has(key)) event.repeat || hold(key); // after a stop it takes a new press
  else if (event.key !== "Enter" || event.target.matches("button")) return;
  else if (!event.repeat) shown.proposal ? byId("run").click() : byId("text").focus();
  event.preventDefault();
  event.stopPropagation(); // viser would fly its camera with the same keys
}

function listen(view) {
  view.addEventListener("keydown", onKeyDown, true);
  view.addEventListener("keyup", (event) => release(keyOf(event)), true);
  view.addEventListener("blur", letGo); // an unfocused page hears of no release
  view.addEventListener("contextmenu", letGo);
}

// Wiring

function say(text) {
  if (text.trim()) send("say", { text });
}

function adoptScene() {
  const view = byId("scene").contentWindow;
  const chrome = "[data-floating-window], .mantine-Notifications-root, #root .mantine-Paper-root";
  const style = view.document.createElement("style");
  style.textContent = `${chrome} { display: none !important; }`;
  view.document.head.append(style);
  listen(view);
}

for (const button of all("[data-do]")) {
  // Arm takes the place of Disarm, so the second half of a double click must not count.
  button.onclick = (event) => event.detail > 1 || send(button.dataset.do, button.dataset);
}
for (const id of ["stop", "estop"]) byId(id).onpointerdown = () => send(id);
for (const [key, button] of PAD) {
  button.onpointerdown = (event) => event.button === 0 && hold(key);
  button.onpointerup = button.onpointerleave = button.onpointercancel = (event) =>
    (event.type !== "pointerleave" || event.buttons) && release(key);
}
for (const id of ["preview", "follow"]) byId(id).onchange = () => send(id, { on: byId(id).checked });
byId("speed").oninput = showSpeed;
byId("run").onclick = () => send("run", { proposal: shown.proposal.number });
byId("say").onsubmit = (event) => {
  event.preventDefault();
  say(byId("text").value);
  byId("text").value = "";
  document.activeElement.blur(); // so that Space is the stop again
};
// Enter must run the proposal, not press the button that was last clicked.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
byId("scene").addEventListener("load", adoptScene);
if (byId("scene").contentDocument.getElementById("root")) adoptScene();
listen(window);
setInterval(() => {
  if (heardAt && performance.now() - heardAt > SILENCE_MS) show(LOST);
  if (held.size) drive();
}, REPEAT_MS);
connect();
