// The people who are waiting for a seat.

import { find, fromTemplate, setText, showIf, syncChildren } from "../../lib/dom.js";
import { fill, labelWithName, phrase } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { play } from "../sound.js";
import { amHost, amSeated, callers } from "../state.js";

/** @import { Caller, State } from "../protocol.js" */

/**
 * @param {(id: string) => void} remove
 * @returns {(state: State) => void}
 */
export function createQueue(remove) {
  /** @type {string[] | null} */
  let known = null;

  /** @param {Caller} caller */
  function createRow({ id }) {
    const row = fromTemplate("#queue-template");
    find("button", row).addEventListener("click", () => remove(id));
    return row;
  }

  return (state) => {
    const { waiting } = state;
    syncChildren(find("#queue"), waiting, ({ id }) => id, createRow).forEach((row, index) => {
      const name = waiting[index];
      setText(find("bdi", row), name.name);
      labelWithName(find("button", row), fill(gettext("Remove %(name)s"), { name }));
      find("button", row).hidden = !amHost(state);
      showIf(row, { offline: !name.connected });
    });
    showIf(find("#seats"), { queue: waiting.length > 0 });
    for (const name of callers(state).filter(({ id }) => known && !known.includes(id))) {
      announce(phrase(gettext("%(name)s would like to join."), { name }));
      if (amSeated(state)) play("knock");
    }
    const heard = waiting.filter(({ id, connected }) => connected || known?.includes(id));
    known = heard.map(({ id }) => id);
  };
}
