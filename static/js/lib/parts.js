// When to start the script of a part that only some pages have.

/** @param {string} selector */
export const isOnPage = (selector) => document.querySelector(selector) !== null;

/**
 * @param {string} selector A part that is still empty, so it is the box around it that gains a size.
 * @param {() => void} start
 */
export function onceShown(selector, start) {
  const box = document.querySelector(selector)?.parentElement;
  if (!box) return;
  const observer = new ResizeObserver(() => {
    if (!box.clientHeight) return;
    observer.disconnect();
    start();
  });
  observer.observe(box);
}
