// Building elements. Strings become text nodes, so users' text is never parsed as markup.

function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

const button = (label, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, label);

// After a double click's first half, something else may stand under its second.
const once = (label, onclick, properties) => button(label, (event) => event.detail < 2 && onclick(), properties);

// A line on what the page is waiting for, with a button to give that up.
function waitingLine(stop) {
  const [text, stopper] = [h("span", { role: "status" }), button("Stop", stop)];
  const element = h("p.outage", { hidden: true }, text, stopper);
  function show(doing, stoppable) {
    setText(text, doing);
    [element.hidden, stopper.hidden] = [!doing, !stoppable];
  }
  return { element, show };
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Moves only what is out of place, since an element that moves loses focus and any drag.
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach(
    (child, i) => parent.children[i] !== child && parent.insertBefore(child, parent.children[i] ?? null),
  );
}

// Buttons from [label, action] pairs. One whose label stays keeps its element, and with it the focus.
function arrangeButtons(parent, entries) {
  const old = new Map([...parent.children].map((child) => [child.textContent, child]));
  arrange(
    parent,
    entries.map(([label, onclick]) => Object.assign(old.get(label) ?? button(label), { onclick })),
  );
}

const token = () => Math.random().toString(36).slice(2);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const escapeMarkup = (text) => String(text).replace(/[&<>]/g, (c) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[c]);

export { arrange, arrangeButtons, button, clamp, download, escapeMarkup, h, once, setText, token, waitingLine };
