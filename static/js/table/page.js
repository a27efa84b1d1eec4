// What the server wrote into the page.

import { find } from "../lib/dom.js";
import { socketAddress } from "../lib/edition.js";

export const room = find("#room");

/** @param {string} name A data attribute of the room, in camel case. */
function given(name) {
  const value = room.dataset[name];
  if (value === undefined) throw new Error(`The room lacks ${name}`);
  return value;
}

export const code = given("code");
export const healthUrl = given("healthUrl");
export const homeUrl = given("homeUrl");
export const replayUrl = given("replayUrl");
export const signedIn = "signedIn" in room.dataset;
const socketPath = "screen" in room.dataset ? `/ws/r/${code}/screen/` : `/ws/r/${code}/`;
export const socketUrl = socketAddress(socketPath);

/**
 * @param {string} sampleUrl An address that the page gives for its sample match.
 * @param {string} match
 */
export function matchUrl(sampleUrl, match) {
  return sampleUrl.replace(given("sampleMatch"), encodeURIComponent(match));
}
