// Tells a child who cannot read what is happening: by faces, a pointing hand and a voice.

import { characterArt } from "../../lib/art.js";
import { find } from "../../lib/dom.js";
import { fill } from "../../lib/phrase.js";
import { room } from "../page.js";
import {
  hasChildHere,
  mustDraw,
  mustOffer,
  mySeat,
  onTheClock,
  seatAt,
  stepKey,
} from "../state.js";
import { say } from "./voice.js";

/** @import { State } from "../protocol.js" */

const face = find("#whose-turn");
/** The moment that was last spoken of. */
let spoken = "";
let wasSafe = false;

/**
 * @param {State} state
 * @param {State["phase"]} view
 */
function speak(state, view) {
  const me = mySeat(state);
  const actor = seatAt(state, onTheClock(state));
  const isSafe = view === "playing" && me?.cards === 0;
  if (view === "finished" && state.result && state.reveal?.card) {
    say(fill(gettext("Hee hee! %(name)s gets the silly bonnet!"), { name: state.result }));
  } else if (me && isSafe && !wasSafe) {
    say(fill(gettext("No cards left, %(name)s. You are safe!"), { name: me }));
  } else if (me && mustDraw(state)) {
    say(fill(gettext("Your turn, %(name)s! Pick a card."), { name: me }));
  } else if (me && mustOffer(state)) {
    say(fill(gettext("Mix up your cards, %(name)s. Then press the big button."), { name: me }));
  } else if (actor && !state.yours.includes(state.seats.indexOf(actor))) {
    say(fill(gettext("%(name)s’s turn."), { name: actor }), { aside: true });
  }
  wasSafe = isSafe;
}

/**
 * @param {State} state
 * @param {State["phase"]} view
 */
export function guide(state, view) {
  const helping = hasChildHere(state);
  // Between matches the device is everybody's.
  const holder = view === "playing" ? mySeat(state) : undefined;
  room.classList.toggle("is-helping", helping && holder?.picture_help !== false);
  const actor = helping ? seatAt(state, onTheClock(state)) : undefined;
  face.hidden = !actor;
  if (actor && face.dataset.seat !== actor.id) {
    face.dataset.seat = actor.id;
    face.replaceChildren(characterArt(actor.avatar, "avatar"));
  }
  const moment = view === "playing" ? `${stepKey(state)}:${state.you}` : `${view}:${state.match}`;
  if (helping && moment !== spoken) speak(state, view);
  spoken = moment;
}
