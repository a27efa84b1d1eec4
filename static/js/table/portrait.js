// A seat's face: its avatar, the loser's bonnet, and the mark that only an account carries.

import { characterArt } from "../lib/art.js";
import { find, fromTemplate, showIf } from "../lib/dom.js";
import { isPlayedApart } from "./state.js";
import { drawWornBadge } from "./worn-badge.js";

/** @import { Seat, State } from "./protocol.js" */

/**
 * @param {HTMLElement} portrait An element of class "portrait", empty at first.
 * @param {Seat} seat
 */
export function drawPortrait(portrait, seat) {
  if (portrait.dataset.avatar !== seat.avatar) {
    portrait.dataset.avatar = seat.avatar;
    portrait.replaceChildren(
      characterArt(seat.avatar, "avatar"),
      characterArt("bonnet", "portrait__bonnet"),
      fromTemplate("#account-mark"),
    );
  }
  portrait.dataset.seat = seat.id;
  portrait.classList.toggle("portrait--bonnet", seat.bonnet);
  portrait.classList.toggle("portrait--absent", !seat.connected || seat.away || seat.left);
  showIf(portrait, { account: seat.account });
}

/**
 * Fills in what a seat's row in the lobby and its place on the felt have in common.
 * @param {HTMLElement} item
 * @param {Seat} real
 * @param {boolean} mine
 * @param {State} state
 */
export function drawIdentity(item, real, mine, state) {
  const seat = isPlayedApart(state) ? { ...real, connected: true } : real;
  drawPortrait(find(".portrait", item), seat);
  find("bdi", item).textContent = seat.name;
  drawWornBadge(item, seat.badge);
  showIf(item, {
    you: mine,
    bot: seat.bot,
    offline: !seat.connected && !seat.left,
    away: seat.away && seat.connected && !seat.left,
    left: seat.left,
  });
}
