// Helpers that create and update DOM elements. Strings become text nodes, so visitors' text is never parsed as HTML.

/** @typedef {HTMLElementTagNameMap} Tags */
/** @template T @typedef {T extends keyof Tags ? Tags[T] : HTMLDivElement} ElementForTag */
/** @template S @typedef {ElementForTag<S extends `${infer T}.${string}` ? T : S>} ElementForSelector */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {{ id: string, label: string, onclick: (event: MouseEvent) => void, disabled?: boolean }} Action */

const DOWNLOAD_URL_LIFETIME_MS = 60_000;

/**
 * Creates an element from a tag and its classes, such as "p.note". The default tag is div. A plain object among the
 * contents sets the element's properties. The other contents become its children, unless they are falsy.
 * @template {string} S @param {S} selector @param {(Partial<ElementForSelector<S>> | Child)[]} contents
 */
export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  for (const content of contents) {
    if (content?.constructor === Object) Object.assign(element, content);
    else if (content) element.append(/** @type {Node | string} */ (content));
  }
  return /** @type {ElementForSelector<S>} */ (element);
}

/** @param {string} label @param {Action["onclick"]} onclick @param {Partial<HTMLButtonElement>} [properties] */
export const button = (label, onclick, properties) => h("button", { type: "button", onclick, ...properties }, label);

// Wraps a click handler so that it ignores the second click of a double click. The first click may have put another
// button under the pointer.
/** @param {() => void} handler @returns {Action["onclick"]} */
export const ignoreDoubleClick = (handler) => (event) => event.detail < 2 && handler();

/** @param {string} label @param {() => void} handler @param {Partial<HTMLButtonElement>} [properties] */
export const singleClickButton = (label, handler, properties) => button(label, ignoreDoubleClick(handler), properties);

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
}

/** @param {Node} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  // Reusing the text node spares the browser from recalculating styles.
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}

/** @param {Element} element @param {string} message @param {boolean} isError */
export function showMessage(element, message, isError) {
  setText(element, message);
  element.classList.toggle("problem", isError);
}

// Like Object.assign, but skips unchanged values, because even writing the same value makes the browser do work.
/** @template {object} T @param {T} target @param {Partial<T>} values */
export function assign(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
  return target;
}

/** @type {WeakMap<Element, string>} */
const contentKeys = new WeakMap();

// Records what an element is about to be built from, and returns whether that differs from the previous time.
/** @param {Element} element @param {string} key */
export function needsRebuilding(element, key) {
  if (contentKeys.get(element) === key) return false;
  contentKeys.set(element, key);
  return true;
}

// Use this only for the `html` fields of Python's replies, in which visitors' text is already escaped.
/** @param {Element} element @param {string} html */
export function setHtml(element, html) {
  if (needsRebuilding(element, html)) element.innerHTML = html;
}

// Sets the children of an element. It moves only those that are out of place, since moving one ends its focus or drag.
/** @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}

// Shows a button for each action. The button with the same id is reused, so that it keeps the focus.
/** @param {Element} parent @param {Action[]} actions */
export function setButtons(parent, actions) {
  const existing = new Map([...parent.querySelectorAll("button")].map((each) => [each.value, each]));
  const buttons = actions.map(({ id, label, onclick, disabled = false }) => {
    const element = existing.get(id) ?? button(label, onclick, { value: id });
    setText(element, label);
    return assign(element, { onclick, disabled });
  });
  setChildren(parent, buttons);
}

// Calls the handler after any of the elements has changed size, until the signal aborts. The browser has finished its
// layout by then, so the handler can measure without slowing down a slider.
/** @param {Element[]} elements @param {() => void} handler @param {AbortSignal} signal */
export function afterResize(elements, handler, signal) {
  const observer = new ResizeObserver(() => requestAnimationFrame(handler));
  for (const element of elements) observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {string} text */
export const escapeMarkup = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
