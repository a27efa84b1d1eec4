// Who a table played by turns is waiting for and until when, in words.

import { dateFormat } from "../../lib/dates.js";
import { fill, paragraph, phrase } from "../../lib/phrase.js";
import { awaitsAbsentee, isAttending } from "../attention.js";
import {
  amHost,
  mustAct,
  mySeat,
  onTheClock,
  ownSeat,
  presentSeats,
  seatAt,
  seatsHere,
} from "../state.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { State } from "../protocol.js" */
/** @typedef {"match" | "open-seat" | "invitation" | "host" | "rematch"} Wait */

const DAY_MS = 86_400_000;
const MISSES_TO_STOP = 2;
/** With no clock, someone who is online is taken to be there for this long, as after a reload. */
const PATIENCE_MS = 60_000;
/** Whether 14:30 is 2:30 pm goes by the device, and not by the page's language. */
const { hour12 } = new Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions();
/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "numeric", minute: "2-digit", hourCycle: hour12 ? "h12" : "h23" };

/**
 * In the reader's own time zone.
 * @param {number} time
 * @param {number} now
 */
export function describeTime(time, now) {
  /** @param {number} moment */
  const midnight = (moment) => new Date(moment).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(now)) / DAY_MS);
  const values = { time: dateFormat(TIME).format(time) };
  if (days <= 0) return fill(gettext("today at %(time)s"), values);
  if (days === 1) return fill(gettext("tomorrow at %(time)s"), values);
  return dateFormat({ weekday: "long", day: "numeric", month: "long", ...TIME }).format(time);
}

/** @param {State} state */
const othersAt = (state) =>
  presentSeats(state).filter((seat) => !seat.bot && !seatsHere(state).includes(seat));

/**
 * Whether the table has the feel of a live one.
 * @param {State} state
 */
export const isInCompany = (state) =>
  othersAt(state).every((seat) => (state.slow ? isAttending(seat) : seat.connected));

/**
 * @param {State} state
 * @param {number} waited How long this page has shown the step, in ms.
 * @returns {Wait | null} Null unless the player may as well go.
 */
export function waitAt(state, waited) {
  const me = ownSeat(state);
  if (!state.by_turns || !me || me.left) return null;
  if (state.phase === "playing") {
    const expected = !state.slow && seatAt(state, onTheClock(state))?.connected;
    return awaitsAbsentee(state) && !(expected && waited < PATIENCE_MS) ? "match" : null;
  }
  if (state.open_until) return "open-seat";
  if (presentSeats(state).length < 2) return state.public ? null : "invitation";
  if (state.phase === "lobby") return state.slow && !amHost(state) ? "host" : null;
  const voteStands = state.slow || presentSeats(state).length === 2;
  return me.voted && voteStands && !isInCompany(state) ? "rematch" : null;
}

/** @param {State} state */
export function mayHurry(state) {
  const awaited = seatAt(state, onTheClock(state));
  if (!awaited) return false;
  return state.slow ? awaited.misses >= MISSES_TO_STOP : amHost(state) && !awaited.connected;
}

/**
 * @param {State} state
 * @param {number} now
 */
function describeTheirTime(state, now) {
  const name = seatAt(state, onTheClock(state));
  if (!name) return "";
  if (name.dormant) {
    const stopped = gettext(
      "%(name)s has missed two turns, so the clock has stopped until they are back.",
    );
    return phrase(stopped, { name });
  }
  if (!state.deadline) {
    return phrase(gettext("There is no clock, so %(name)s can take their time."), { name });
  }
  const when = describeTime(state.deadline, now);
  // Translators: "When" is like "tomorrow at 14:30" or "Friday 8 January at 14:30".
  return phrase(gettext("%(name)s has until %(when)s."), { name, when });
}

/**
 * @param {Wait} wait
 * @param {State} state
 * @param {number} now
 * @returns {Phrase}
 */
export function describeWait(wait, state, now) {
  const when = describeTime(state.open_until ?? now, now);
  const lead = {
    match: describeTheirTime(state, now),
    "open-seat": phrase(
      gettext(
        "The next person who looks for a game plays you by turns. The seat waits until %(when)s.",
      ),
      { when },
    ),
    invitation: state.for_two
      ? gettext("Send the link. The cards are dealt as soon as they sit down.")
      : gettext("Send the link. Your friends can sit down whenever they like."),
    host: gettext("Your seat is kept until the host deals."),
    rematch: gettext("The rematch is dealt when they say yes, however long that takes."),
  };
  return paragraph(lead[wait], gettext("You can close this page and come back later."));
}

/**
 * @param {State} state
 * @param {number} now
 */
function describeOwnStep(state, now) {
  const values = { when: describeTime(state.deadline ?? now, now) };
  if (state.step === "offer") {
    if (!state.deadline) return gettext("Press Offer to finish your turn.");
    return fill(gettext("Press Offer to finish your turn. You have until %(when)s."), values);
  }
  // At two seats, whoever draws offers next, unless one card is left.
  const offersNext = state.bluff && state.seats.length === 2 && (state.hand?.length ?? 0) > 2;
  return paragraph(
    offersNext && gettext("Then offer your own cards."),
    state.deadline !== null && fill(gettext("You have until %(when)s."), values),
  );
}

/** @param {State} state */
function describeMisses(state) {
  const misses = mySeat(state)?.misses ?? 0;
  if (!state.slow || !misses) return "";
  if (state.public) return gettext("You missed a turn. Miss this one too, and you lose the match.");
  if (misses >= MISSES_TO_STOP) {
    return gettext("You missed two turns, so the others may now move for you.");
  }
  return gettext("You missed a turn. Miss this one too, and the others may move for you.");
}

/**
 * What the player is told on their own turn.
 * @param {State} state
 * @param {number} now
 * @returns {Phrase} Empty when they are playing together with no clock.
 */
export function describeOwnTurn(state, now) {
  if (!state.by_turns || !mustAct(state) || (!state.slow && isInCompany(state))) return "";
  const sentences = [describeOwnStep(state, now), describeMisses(state)];
  return paragraph(...sentences.filter(({ length }) => length));
}
