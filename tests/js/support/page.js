// Import this first. It is as much of an English page as the scripts need in order to load.
// Its elements do nothing: whatever draws is tested in a browser.

import { speak } from "./server.js";

class Storage extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
  removeItem = (key) => this.delete(key);
}

class HTMLElement extends EventTarget {
  dataset = { code: "ABCDEF", healthUrl: "/healthz", homeUrl: "/", replayUrl: "/" };
}

/** Forgets all that is stored, and every listener. */
export function newPage() {
  const window = new EventTarget();
  Object.assign(globalThis, {
    window: globalThis,
    HTMLElement,
    addEventListener: window.addEventListener.bind(window),
    dispatchEvent: window.dispatchEvent.bind(window),
    document: Object.assign(new EventTarget(), {
      title: "Old Maid",
      hidden: false,
      documentElement: { lang: "en-gb", dataset: {} },
      querySelector: () => new HTMLElement(),
      querySelectorAll: () => [],
    }),
    location: { origin: "http://oldmaid.test", pathname: "/r/ABCDEF/" },
    localStorage: new Storage(),
    sessionStorage: new Storage(),
    matchMedia: () => ({ matches: false }),
  });
}

/** Lets every promise that is ready go on. */
export const flush = () => new Promise(setImmediate);

newPage();
speak("en-gb");
