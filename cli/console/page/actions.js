// The robot's actions under their kinds, narrowed to one kind or by what is typed in the box.

import { report } from "./connection.js";
import { byId, element, setList, setText } from "./dom.js";

let chosenKind = ""; // empty for all

// A search is of every kind, and a word may be part of an action's name or of its kind.
function matching(groups, query) {
  if (!query) return groups.filter(([kind]) => !chosenKind || kind === chosenKind);
  const words = query.toLowerCase().split(/\s+/);
  const fits = (text) => words.every((word) => text.toLowerCase().includes(word));
  return groups
    .map(([kind, names]) => [kind, names.filter((name) => fits(`${name} ${kind}`))])
    .filter(([, names]) => names.length);
}

const count = (groups) => groups.reduce((sum, [, names]) => sum + names.length, 0);

// `chip` makes the button for one action, and `onKind` hears that the operator chose a kind.
export function showActions(query, chip, onKind) {
  const groups = report.actions ?? [];
  const kinds = groups.map(([kind]) => kind);
  if (kinds.length && !kinds.includes(chosenKind)) chosenKind = "";
  const found = matching(groups, query);

  setList(byId("kinds"), ["", ...kinds], (kind) => {
    const onclick = () => {
      chosenKind = kind;
      byId("actions").scrollTop = 0;
      onKind();
    };
    return element("button", [kind || "all"], { value: kind, onclick });
  });
  for (const button of byId("kinds").children) {
    button.ariaPressed = button.value === (query ? "" : chosenKind);
  }
  setList(byId("actions"), found, ([kind, names]) =>
    element("div", [element("h3", [kind]), ...names.map(chip)], { className: "chips" }),
  );
  const [shown, total] = [count(found), count(groups)];
  setText(byId("count"), `${shown < total ? `${shown} of ` : ""}${total} actions`);
  byId("no-action").hidden = shown > 0 || !query;
}
