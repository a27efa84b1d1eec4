// What a visitor without a seat is told and offered. The server writes it first; states keep it true.

import { element, find, findAs, showIf, syncChildren } from "../../lib/dom.js";
import { fetchPage } from "../../lib/fetch.js";
import { paragraph, phrase, write } from "../../lib/phrase.js";
import { reload } from "../../lib/reload.js";
import { numberOf } from "../claims.js";
import { toast } from "../notices.js";
import { room, signedIn } from "../page.js";
import { amSeated, isFull, isSlowWithStrangers, presentSeats } from "../state.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Seat, State } from "../protocol.js" */
/** @typedef {keyof typeof MESSAGES | "queued" | "claiming"} DoorCode */

const MESSAGES = {
  open: gettext("There is a seat for you."),
  full: gettext("This table is full. Ask for a seat, and the host can make room."),
  full_of_strangers: gettext("This table is full. You can watch."),
  crowded: gettext("The queue for a seat is full. You can watch."),
  under_way: gettext("A match is under way. Watch it, and join the next one."),
  resting: gettext("This match was dealt while you were away. You are in the next one."),
  barred: gettext("The host has removed you from this table."),
  no_seat: gettext("There is no seat for you here."),
  not_allowed: gettext("The seats here are reserved. You can watch."),
  accounts_only: gettext("This table is for accounts only. Sign in to join it."),
};
/** @type {DoorCode[]} */
const MAY_ASK = ["open", "full", "under_way"];
/** @type {DoorCode[]} */
const SHUT_OUT = [
  "full",
  "full_of_strangers",
  "crowded",
  "barred",
  "no_seat",
  "not_allowed",
  "accounts_only",
];

/**
 * @template {{id: string}} T
 * @param {T[]} entries
 * @param {State} state
 */
const ownIn = (entries, state) => entries.find(({ id }) => state.your_ids.includes(id));

/**
 * @param {State} state
 * @param {boolean} barred
 * @param {boolean} keptApart
 * @returns {DoorCode}
 */
export function doorCode(state, barred, keptApart) {
  if (ownIn(state.resting, state)) return "resting";
  if (ownIn(state.claims, state)) return "claiming";
  if (ownIn(state.waiting, state)) return "queued";
  if (barred) return "barred";
  if (keptApart) return "no_seat";
  if (state.reserved || (isSlowWithStrangers(state) && state.match)) return "not_allowed";
  if (state.accounts_only && !signedIn) return "accounts_only";
  if (state.waiting.length >= state.max_waiting) return "crowded";
  if (state.phase === "playing") return "under_way";
  if (!isFull(state)) return "open";
  return state.by_invitation ? "full" : "full_of_strangers";
}

/** @param {State} state */
const hasLapsed = (state) => isSlowWithStrangers(state) && !presentSeats(state).length;

/** @param {State} state */
function describePlaceInQueue(state) {
  const ahead = state.waiting.findIndex(({ id }) => state.your_ids.includes(id));
  const taken = [...presentSeats(state), ...state.resting].filter((seat) => !seat.bot).length;
  if (taken + ahead < state.max_seats) return gettext("You are in the next match.");
  return paragraph(
    phrase(gettext("You are number %(place)s in the queue."), { place: ahead + 1 }),
    gettext("The table is full, so you sit down when a seat is free."),
  );
}

/**
 * @param {DoorCode} code
 * @param {State} state
 * @returns {Phrase}
 */
export function describe(code, state) {
  const claim = ownIn(state.claims, state);
  if (code === "queued") return describePlaceInQueue(state);
  if (code === "open" && hasLapsed(state)) {
    return gettext("Nobody took this seat, and it is no longer open. You can look again.");
  }
  if (code !== "claiming") return MESSAGES[code];
  if (!claim) return "";
  const asked = phrase(
    gettext("You have asked for %(name)s’s seat. Tell the others your number: %(number)s"),
    { name: claim, number: numberOf(claim) },
  );
  if (presentSeats(state).some((seat) => seat.connected && !seat.bot)) return asked;
  return paragraph(
    gettext("Nobody who can say yes is online. Keep this page open until someone comes."),
    asked,
  );
}

/** @param {State} state */
export function claimable(state) {
  const people = [...presentSeats(state), ...state.resting].filter((s) => !s.bot && !s.local);
  return state.by_invitation ? people.filter((seat) => !seat.account && !seat.connected) : [];
}

/** @param {Seat} seat */
function claimButton(seat) {
  const label = write(element("span"), phrase(gettext("I am %(name)s"), { name: seat }));
  return Object.assign(element("button", "button", label), { name: "seat", value: seat.id });
}

/** @param {Document} page */
const playerOn = (page) => page.querySelector("#door .playing-as bdi")?.textContent;

/** No state says who is kept apart after a report, or whose seat has moved. The page does. */
async function whatBecameOfMe() {
  const page = await fetchPage(location.pathname);
  // A tab that slept while its browser changed player has had no socket to be told on.
  if (page?.querySelector("#door") && playerOn(page) !== playerOn(document)) reload();
  return {
    keptApart: Boolean(page?.querySelector('#door[data-code="no_seat"]')),
    moved: Boolean(page?.querySelector("#moved:not([hidden])")),
  };
}

/** @returns {(state: State) => void} */
export function createDoor() {
  const door = find("#door");
  let barred = door.dataset.code === "barred";
  let keptApart = door.dataset.code === "no_seat";
  let moved = !find("#moved").hidden;
  /** @type {State | null} */
  let previous = null;

  /** @param {State} state */
  function follow(state) {
    const before = previous;
    previous = state;
    if (!before || amSeated(state)) return;
    const putOut = (amSeated(before) || before.your_ids.length > 0) && !state.your_ids.length;
    barred ||= putOut && state.barred > before.barred;
    // A visitor who has left the table may be watching while their score is claimed.
    const answered = state.claims.length < before.claims.length && !state.your_ids.length;
    if ((putOut || answered) && !barred && state.run_by_players) {
      whatBecameOfMe().then((answer) => {
        ({ keptApart, moved } = answer);
        if (previous) draw(previous);
      });
    }
    const claim = ownIn(before.claims, before);
    if (claim && !state.your_ids.length) toast(gettext("The seat was not moved to you."));
    // A seeker whose phone slept has lost their seat, and is still looking for a game.
    const wasCutOff = room.dataset.link !== "live";
    const wasSeeking = amSeated(before) && before.public && before.phase === "lobby";
    if (wasSeeking && wasCutOff && state.public && !state.slow && !barred) {
      findAs("#join", HTMLFormElement).submit();
    }
  }

  /** @param {State} state */
  function draw(state) {
    barred &&= state.barred > 0;
    moved &&= !amSeated(state) && !state.your_ids.length;
    find("#moved").hidden = !moved;
    door.hidden = amSeated(state) || !state.run_by_players;
    room.classList.toggle("is-at-the-door", !door.hidden);
    if (door.hidden) return;
    const code = doorCode(state, barred, keptApart);
    const seats = [...MAY_ASK, "queued", "crowded"].includes(code) ? claimable(state) : [];
    door.dataset.code = code;
    write(find("#door-message"), describe(code, state));
    syncChildren(find("#claimable"), seats, ({ id, name }) => `${id}:${name}`, claimButton);
    showIf(door, {
      "can-ask": MAY_ASK.includes(code),
      queued: code === "queued",
      open: code === "open" && !hasLapsed(state),
      lapsed: code === "open" && hasLapsed(state),
      "by-turns": state.slow && code === "open",
      full: code === "full",
      "under-way": code === "under_way",
      "can-claim": seats.length > 0,
      // Between matches the form has a link of its own.
      "account-offline":
        code === "under_way" && !signedIn && state.seats.some((s) => s.account && !s.connected),
      "can-withdraw": code === "queued" || code === "claiming",
      "must-sign-in": code === "accounts_only",
      "shut-out": SHUT_OUT.includes(code),
    });
  }

  return (state) => {
    follow(state);
    draw(state);
  };
}
