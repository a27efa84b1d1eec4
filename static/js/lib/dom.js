// Finding, making and updating elements. Nothing here parses HTML, so text stays text.

/**
 * The element that the page's template promises.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
export function findAs(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`No ${type.name} matches ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function find(selector, root = document) {
  return findAs(selector, HTMLElement, root);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  // It holds a name, which a browser's translator must leave alone.
  if (tag === "bdi") made.setAttribute("translate", "no");
  made.append(...children);
  return made;
}

/** @param {string} selector A <template> with one child. */
export function fromTemplate(selector) {
  const { content } = findAs(selector, HTMLTemplateElement);
  return find("*", document.importNode(content, true));
}

/**
 * Leaves equal text alone, which keeps a selection and keeps a live region quiet.
 * @param {Element} target
 * @param {string | number} text
 */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/**
 * Sets custom properties through the CSSOM, which the Content-Security-Policy allows.
 * @param {HTMLElement | SVGElement} target
 * @param {Record<string, string | number>} properties Named without their dashes.
 */
export function setProperties(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Shows or hides each `data-if="name"` element under `root`.
 * @param {ParentNode} root
 * @param {Record<string, boolean>} conditions
 */
export function showIf(root, conditions) {
  for (const [name, holds] of Object.entries(conditions)) {
    for (const part of root.querySelectorAll(`[data-if="${name}"]`)) {
      part.toggleAttribute("hidden", !holds);
    }
  }
}

/**
 * @param {string} selector
 * @param {(button: HTMLElement) => void} act
 */
export function onClick(selector, act) {
  for (const button of findAll(selector)) button.addEventListener("click", () => act(button));
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives `parent` one child per item. A child lasts as long as its key, and so does its focus.
 * @template T
 * @param {HTMLElement} parent
 * @param {readonly T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => HTMLElement} create
 * @returns {HTMLElement[]} The children, in the order of `items`.
 */
export function syncChildren(parent, items, keyOf, create) {
  const focused = document.activeElement;
  const wanted = new Set(items.map(keyOf));
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = keys.get(child);
    if (key !== undefined && wanted.has(key) && child instanceof HTMLElement) kept.set(key, child);
    else child.remove();
  }
  const children = items.map((item, index) => {
    const child = kept.get(keyOf(item)) ?? create(item);
    keys.set(child, keyOf(item));
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
    return child;
  });
  if (focused !== document.activeElement && focused instanceof HTMLElement) {
    focused.focus({ preventScroll: true });
  }
  return children;
}

/** @param {Element} target */
export function isShown(target) {
  return target.getClientRects().length > 0;
}
