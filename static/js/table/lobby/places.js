// Who went out first, second and third.

/** @import { Seat, State } from "../protocol.js" */

const PLACES = [
  // Translators: The first to run out of cards. Players who do so together share a place.
  gettext("1st place"),
  gettext("2nd place"),
  gettext("3rd place"),
  gettext("4th place"),
  gettext("5th place"),
  gettext("6th place"),
  gettext("7th place"),
  gettext("8th place"),
];

/**
 * Empty for a match of two, where the result has said it all.
 * @param {Seat} seat
 * @param {State} state
 */
export function describePlace({ place }, { result }) {
  return place && result && result.places.length > 2 ? PLACES[place - 1] : "";
}
