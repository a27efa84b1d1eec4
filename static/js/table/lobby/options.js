// The room's options. Everyone sees them; the host's changes apply at once.

import { ruleset } from "../../lib/deck.js";
import { find, findAs, setText, showIf } from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { amHost, canArrange } from "../state.js";

/** @import { Send, State } from "../protocol.js" */

const SWITCHES = /** @type {const} */ (["for_two", "accounts_only"]);
const DAY_SECONDS = 86_400;

/** @param {State} state */
function describePace({ slow, turn_seconds: seconds }) {
  if (!seconds) return gettext("no clock");
  const count = slow ? seconds / DAY_SECONDS : seconds;
  if (slow) {
    return fill(ngettext("%(count)s day a turn", "%(count)s days a turn", count), { count });
  }
  // Translators: "s" is short for seconds.
  return fill(ngettext("%(count)s s a turn", "%(count)s s a turn", count), { count });
}

/** @param {State} state */
function summarise(state) {
  const parts = [
    ruleset(state.rules).name,
    state.bluff ? gettext("bluff play") : gettext("a game of luck"),
    describePace(state),
    state.for_two && gettext("for two"),
    // Translators: Said of a table that anyone may join.
    state.public && gettext("public"),
    state.accounts_only && gettext("accounts only"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * "Luck or bluff?", which the host answers in the open. The others read it in the summary.
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createKindOfPlay(send) {
  const root = find("#kind-of-play");
  const luck = findAs("[value=off]", HTMLInputElement, root);
  const bluff = findAs("[value=on]", HTMLInputElement, root);
  root.addEventListener("change", () => send({ type: "configure", bluff: bluff.checked }));

  return (state) => {
    root.hidden = !canArrange(state);
    (state.bluff ? bluff : luck).checked = true;
  };
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function createOptions(send) {
  const fields = findAs("#options", HTMLFieldSetElement);
  const rules = findAs("#option-rules", HTMLSelectElement);
  const turn = findAs("#option-turn", HTMLSelectElement);
  const boxes = SWITCHES.map((name) => findAs(`#option-${name}`, HTMLInputElement));

  rules.addEventListener("change", () => send({ type: "configure", rules: rules.value }));
  turn.addEventListener("change", () =>
    send({ type: "configure", turn_seconds: Number(turn.value) }),
  );
  boxes.forEach((box, index) => {
    box.addEventListener("change", () =>
      send({ type: "configure", [SWITCHES[index]]: box.checked }),
    );
  });

  return (state) => {
    const count = state.turn_seconds;
    const seconds = String(count);
    // The site's own default need not be one of the usual choices.
    if (![...turn.options].some(({ value }) => value === seconds)) {
      const label = fill(ngettext("%(count)s second", "%(count)s seconds", count), { count });
      turn.add(new Option(label, seconds));
    }
    fields.disabled = !amHost(state);
    showIf(fields, { slow: state.slow, live: !state.slow });
    // A listed table is played live.
    for (const option of turn.options) {
      option.disabled = state.public && Number(option.value) >= DAY_SECONDS;
    }
    rules.value = state.rules;
    turn.value = seconds;
    boxes.forEach((box, index) => (box.checked = state[SWITCHES[index]]));
    setText(find("#options-summary"), summarise(state));
    setText(find("#option-rules-help"), ruleset(state.rules).summary);
  };
}
