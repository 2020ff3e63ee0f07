// Small helpers. Whatever comes from the robot or the operator is only ever set as text.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const listed = new Map();

// Fill `parent` with one child for each item. Unchanged items keep their focus and scrolling.
export function setList(parent, items, makeChild) {
  const json = JSON.stringify(items);
  if (listed.get(parent) === json) return;
  listed.set(parent, json);
  parent.replaceChildren(...items.map(makeChild));
}
