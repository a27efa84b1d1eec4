// A tap does one thing. This stops, before any control hears of it, the second half of a double tap
// that lands on something new, a held key's repeats, a tap that closes a pop-up, and a key that
// was meant for an input method.
// Nothing waits: the first tap always acts at once.

const DOUBLE_TAP_MS = 500;
/** Less than the distance between the middles of two controls. */
const DOUBLE_TAP_PX = 32;
const INPUT_METHOD_KEY = 229;
const NO_PRESS = { at: 0, byMouse: true, closedPopup: false };

/** @typedef {{element: Element, isOpen: () => boolean, close: () => void}} Popup */
/** @typedef {{control: Element | null, label: string | null}} Aim */

/** @type {Popup[]} */
const popups = [];
/** The last tap that counted. */
let last = /** @type {Aim & {at: number, x: number, y: number} | null} */ (null);
/** The press under way. A screen reader may click without one. */
let press = NO_PRESS;

/**
 * A control whose label has changed does something else, so the label is part of the aim.
 * @param {Event} event
 * @returns {Aim}
 */
function aimOf({ target }) {
  const hit =
    target instanceof Element ? target.closest("a, button, input, label, select, summary") : null;
  const control = hit instanceof HTMLLabelElement ? hit.control : hit;
  return { control, label: control && (control.getAttribute("aria-label") ?? control.textContent) };
}

/**
 * The system counts a mouse's clicks, at the speed that its user chose. iOS does not count taps.
 * @param {MouseEvent} event
 */
function isSecondHalf({ detail, clientX, clientY }) {
  if (press.byMouse) return detail > 1;
  // A page's time starts at the tap that led to it.
  if (!last) return document.referrer !== "" && press.at < DOUBLE_TAP_MS;
  const distance = Math.hypot(clientX - last.x, clientY - last.y);
  return press.at - last.at < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const open = popups.filter(({ isOpen }) => isOpen());
  // One may have opened another, as the menu does the list of languages.
  const closing = open.some(({ element }) => event.composedPath().includes(element)) ? [] : open;
  press = {
    at: event.timeStamp,
    byMouse: event.pointerType === "mouse",
    closedPopup: closing.length > 0,
  };
  if (!press.closedPopup) return;
  event.stopImmediatePropagation();
  for (const { close } of closing) close();
  last = { control: null, label: null, at: press.at, x: event.clientX, y: event.clientY };
}

/** @param {MouseEvent} event A `mousedown` moves the focus and opens a menu; a `click` does the rest. */
function onTap(event) {
  // A click that comes from the keyboard or a script has no count.
  if (event.detail === 0) return;
  const aim = aimOf(event);
  const isSameAim = aim.control === last?.control && aim.label === last.label;
  if (press.closedPopup || (isSecondHalf(event) && !isSameAim)) {
    ignore(event);
  } else if (event.type === "click") {
    last = { ...aim, at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
  if (event.type === "click") press = NO_PRESS;
}

/**
 * The Enter that confirms a Japanese word must not send the form, nor an Escape close its dialog.
 * @param {KeyboardEvent} event
 */
function leaveToInputMethod(event) {
  if (event.key === "Enter" || event.key === "Escape") ignore(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // Safari ends the composition before it sends the key, which then has only this code to mark it.
  if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) return leaveToInputMethod(event);
  if (event.key === "Escape") {
    for (const { isOpen, close } of popups) if (isOpen()) close();
  }
  const onButton = event.target instanceof Element && event.target.matches("button, summary");
  if (event.repeat && (event.key === "Enter" || (event.key === " " && onButton))) ignore(event);
}

/**
 * Has Escape, or a tap anywhere else, close something that floats over the page.
 * @param {Popup} popup
 */
export function addPopup(popup) {
  popups.push(popup);
}

// A browser closes a popover by itself, but lets the same tap through to whatever lies below.
// Optional: api.HTMLElement.hidePopover
if (CSS.supports("selector(:popover-open)")) {
  for (const element of document.querySelectorAll("[popover]")) {
    if (!(element instanceof HTMLElement)) continue;
    const isOpen = () => element.matches(":popover-open");
    addPopup({ element, isOpen, close: () => element.hidePopover() });
  }
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("mousedown", onTap, true);
addEventListener("click", onTap, true);
addEventListener("keydown", onKeyDown, true);
