// Who went out first, second and third.

import { isFromAnotherEvening } from "../state.js";

/** @import { Seat, State } from "../protocol.js" */

const PLACES = [
  // Translators: The first to run out of cards. Players who do so together share a place.
  pgettext("place", "1st"),
  pgettext("place", "2nd"),
  pgettext("place", "3rd"),
  pgettext("place", "4th"),
  pgettext("place", "5th"),
  pgettext("place", "6th"),
  pgettext("place", "7th"),
  pgettext("place", "8th"),
];

/**
 * Empty for a match of two, where the result has said it all.
 * @param {Seat} seat
 * @param {State} state
 */
export function describePlace({ place }, state) {
  const result = isFromAnotherEvening(state) ? null : state.result;
  return place && result && result.places.length > 2 ? PLACES[place - 1] : "";
}
