// Buttons that can set the robot going. A slip or a double tap must not press one.

const SETTLE_MS = 600; // from a press, or a change in what it would do, until it can be pressed

const offers = new Map(); // for each button: what it would do, and since when
let pressed = null; // the offer that the last press began on

export const isFromKeyboard = (click) => click.detail === 0;

// Call it with every report. `what` is a text for what a press would do now; empty for nothing.
export function offer(button, what) {
  if (offers.get(button)?.what !== what) offers.set(button, { what, since: performance.now() });
  button.disabled = !what || performance.now() - offers.get(button).since < SETTLE_MS;
}

// `act` is given what was offered, if that was already on offer when the press began.
export function onPress(button, act) {
  button.onclick = (click) => {
    const offered = offers.get(button);
    if (isFromKeyboard(click) || pressed === offered) act(offered.what);
    pressed = null;
    offers.set(button, { ...offered, since: performance.now() });
  };
}

addEventListener("pointerdown", ({ target }) => (pressed = !target.disabled && offers.get(target)), true);
