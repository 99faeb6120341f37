// Building elements. Strings become text nodes, so users' text is never parsed as markup.

/** @typedef {HTMLElementTagNameMap} Tags */
/** @template T @typedef {T extends keyof Tags ? Tags[T] : HTMLDivElement} Tagged */
/** @template S @typedef {Tagged<S extends `${infer T}.${string}` ? T : S>} Selected */
/** @template E @typedef {Partial<E> & { [name: `aria-${string}`]: string }} Properties */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {{ id: string, label: string, onclick: (event: MouseEvent) => void, disabled?: boolean }} Action */

/**
 * An element from a tag and its classes, such as "p.note". Empty children are left out.
 * @template {string} S @param {S} selector @param {Properties<Selected<S>>} [properties] @param {Child[]} children
 */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  for (const child of children) if (child) element.append(child);
  return /** @type {Selected<S>} */ (element);
}

/** @param {string} label @param {Action["onclick"]} onclick @param {Properties<HTMLButtonElement>} [properties] */
export const button = (label, onclick, properties) => h("button", { type: "button", onclick, ...properties }, label);

// After a double click's first half, something else may stand under its second.
/** @param {() => void} act @returns {Action["onclick"]} */
export const firstClick = (act) => (event) => event.detail < 2 && act();

/** @param {string} label @param {() => void} act @param {Properties<HTMLButtonElement>} [properties] */
export const once = (label, act, properties) => button(label, firstClick(act), properties);

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  // A new node would have the styles around it worked out again.
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}

// Writing even the same value costs a browser work, so only news is written.
/** @template {object} T @param {T} target @param {Partial<T>} values */
export function assign(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
  return target;
}

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

// Only for the protocol's `html`, in which Python has escaped users' words.
/** @param {Element} element @param {string} html */
export function setHtml(element, html) {
  if (written.get(element) !== html) element.innerHTML = html;
  written.set(element, html);
}

// Moves only what is out of place, since an element that moves loses focus and any drag.
/** @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}

// A button whose id stays keeps its element, and with it the focus.
/** @param {Element} parent @param {Action[]} actions */
export function arrangeButtons(parent, actions) {
  const old = new Map([...parent.querySelectorAll("button")].map((each) => [each.value, each]));
  const buttons = actions.map(({ id, label, onclick, disabled = false }) => {
    const element = old.get(id) ?? button(label, onclick, { value: id });
    setText(element, label);
    return assign(element, { onclick, disabled });
  });
  arrange(parent, buttons);
}

/** @param {string} text */
export const escapeMarkup = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
