// The switches for push and mail, at a table and on their own page.

import { findAll, showIf } from "../lib/dom.js";
import { check, turnOff, turnOn } from "./push.js";
import { fetchSettings, setMail } from "./site.js";

/** @import { Push } from "./push.js" */
/** @import { Settings } from "./site.js" */

export class Choices {
  /** @type {Push} */
  #push = "off";
  /** @type {Settings | null} */
  #settings = null;
  #busy = false;
  /** Counts taps, so that a look-up which a tap has overtaken is dropped. */
  #taps = 0;
  #root;
  #explain;

  /**
   * @param {HTMLElement} root
   * @param {() => void} explain Brings the reason for a failure into view.
   */
  constructor(root, explain = () => {}) {
    this.#root = root;
    this.#explain = explain;
    for (const button of findAll("[data-turn]", root)) {
      button.addEventListener("click", () => this.#onTap(button));
    }
    // Its reader may be back from the browser's settings, or from confirming an address.
    addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  async refresh() {
    if (this.#busy) return;
    const taps = this.#taps;
    const settings = await fetchSettings();
    const push = settings && taps === this.#taps && (await check(settings));
    if (taps !== this.#taps) return;
    if (push) [this.#settings, this.#push] = [settings, push];
    this.#draw(!this.#settings);
  }

  /** @param {HTMLElement} button */
  async #onTap(button) {
    if (this.#busy) return;
    this.#taps += 1;
    this.#busy = true;
    this.#draw(false);
    const worked = await this.#turn(button.dataset.turn).catch(() => false);
    this.#busy = false;
    this.#draw(!worked);
    const isStuck = button.dataset.turn === "push-on" && !["on", "off"].includes(this.#push);
    this.#keepFocus(button);
    if (!worked || isStuck) this.#explain();
  }

  /** @param {string | undefined} what */
  async #turn(what) {
    const settings = (this.#settings ??= await fetchSettings());
    if (!settings) return false;
    if (what === "push-on") this.#push = await turnOn(settings);
    else if (what === "push-off") this.#push = await turnOff(settings);
    else {
      await setMail(settings, what === "mail-on");
      settings.mail = what === "mail-on" ? "on" : "off";
    }
    return true;
  }

  /** @param {HTMLElement} pressed It may have given way to another button. */
  #keepFocus(pressed) {
    if (!pressed.hidden || !pressed.parentElement) return;
    findAll("button:not([hidden])", pressed.parentElement)[0]?.focus();
  }

  /** @param {boolean} unreachable */
  #draw(unreachable) {
    const push = this.#push;
    const mail = this.#settings?.mail ?? "unavailable";
    const told = push === "on" || mail === "on";
    for (const part of findAll("[data-push]", this.#root)) {
      part.hidden = !part.dataset.push?.split(" ").includes(push);
    }
    for (const part of findAll("[data-mail]", this.#root)) {
      part.hidden = !part.dataset.mail?.split(" ").includes(mail);
    }
    showIf(this.#root, { told, untold: !told, "offer-mail": !told && mail === "off", unreachable });
    for (const button of findAll("[data-turn]", this.#root)) {
      button.setAttribute("aria-disabled", String(this.#busy));
    }
  }
}
