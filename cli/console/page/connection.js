// The websocket to the console's server. It notices silence, and reconnects.

const TICK_MS = 100;
const STALE_MS = 1500;
// Silence is counted in ticks too, since a busy page is late in hearing what has arrived.
const STALE_TICKS = 3;
const RECONNECT_TICKS = 30;
const RETRY_MS = 500;

// The server's reports so far, merged. console/report.py lists the fields.
export const report = {};

let socket;
let heardAt = -Infinity;
let silentTicks = 0;
let listeners;

export function isLive() {
  const isSilent = performance.now() - heardAt > STALE_MS && silentTicks >= STALE_TICKS;
  return socket.readyState === WebSocket.OPEN && heardAt > 0 && !isSilent;
}

export function send(verb, details = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: verb, ...details }));
}

// `onOpen` is called for each new connection, and `onChange` whenever there may be news to show.
export function connect(onOpen, onChange) {
  listeners = { onOpen, onChange };
  open();
  setInterval(() => {
    silentTicks += 1;
    if (silentTicks === RECONNECT_TICKS) reconnect();
    if (!isLive()) onChange();
  }, TICK_MS);
}

function open() {
  silentTicks = 0;
  socket = new WebSocket(`ws://${location.host}/control`);
  socket.onopen = listeners.onOpen;
  socket.onclose = reconnect;
  socket.onmessage = (event) => {
    [heardAt, silentTicks] = [performance.now(), 0];
    Object.assign(report, JSON.parse(event.data));
    listeners.onChange();
  };
}

function reconnect() {
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  [heardAt, silentTicks] = [-Infinity, RECONNECT_TICKS];
  setTimeout(open, RETRY_MS);
}
