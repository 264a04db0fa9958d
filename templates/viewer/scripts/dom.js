// Builds elements. Strings become text nodes, so nothing that a user wrote is read as markup.

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Children may be nested lists. Falsy ones are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(content, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, content);
}

/** A list of `{ value, label }` to pick one from. */
export function dropDown(options, chosen, onChoose, attributes = {}) {
  const onchange = (event) => onChoose(options[event.target.selectedIndex].value);
  const items = options.map(({ value, label }) =>
    html("option", { selected: value === chosen }, label),
  );
  return html("select", { onchange, ...attributes }, items);
}

export function byId(id) {
  return document.getElementById(id);
}

export function pageData() {
  return JSON.parse(byId("data").textContent);
}

/** Calls `action` for a shortcut, unless the key is meant for a form field. */
export function onKey(action) {
  document.addEventListener("keydown", (event) => {
    if (!event.altKey && !event.target.matches("input, select, textarea")) action(event);
  });
}
