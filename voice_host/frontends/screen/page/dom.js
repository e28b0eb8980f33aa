// Building elements. Strings always go in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

const drawnFrom = new WeakMap();

/** Whether `data` differs from last time. Redrawing only then keeps focus, scrolling and animations steady. */
export function changed(element, data) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, JSON.stringify(data));
  return before !== drawnFrom.get(element);
}

export const range = (length) => Array.from({ length }, (_, index) => index);
