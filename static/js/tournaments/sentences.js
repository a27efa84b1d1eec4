// What is happening, what comes next, and where the viewer stands.

import { fill, paragraph, phrase } from "../lib/phrase.js";
import { secondsUntil } from "../table/clock.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { Contest } from "./protocol.js" */

const FEWEST_ENTRANTS = 4;
const FEWEST_AT_A_TABLE = 2;

/** @param {Contest} contest */
const amFinalist = ({ finalists, you }) => finalists.some(({ id }) => id === you?.id);

/** @param {Contest} contest */
const lastOut = ({ phase, tables }) =>
  phase === "final" ? tables[0]?.seats.find((seat) => seat.lost) : undefined;

/**
 * Whether someone who is here has missed the final, though level with a finalist.
 * @param {Contest} contest
 */
function wentToALot({ phase, finalists, standings }) {
  const last = standings.findIndex(({ id }) => id === finalists.at(-1)?.id);
  const next = standings.slice(last + 1).find(({ offline }) => !offline);
  return phase === "rounds" && last >= 0 && next?.place === standings[last].place;
}

/**
 * @param {Contest} contest
 * @returns {Phrase}
 */
function describeEnd({ champion, called_off: calledOff, you }) {
  if (calledOff) return gettext("This tournament was called off");
  if (!champion) return gettext("Nobody was left to play, so there is no champion");
  if (champion.id === you?.id) return gettext("You are the champion!");
  return phrase(gettext("%(name)s is the champion!"), { name: champion });
}

/**
 * @param {Contest} contest
 * @returns {Phrase}
 */
export function describeNow(contest) {
  const { phase, stage: round, rounds, playing, you, entrants: count } = contest;
  if (phase === "finished") return describeEnd(contest);
  if (contest.paused) return gettext("The tournament is paused");
  if (contest.waiting) return gettext("Waiting for everyone to come back");
  if (phase === "entry") {
    if (you) return gettext("You are in!");
    if (!count) return gettext("Who will be first in?");
    return fill(ngettext("%(count)s person is in", "%(count)s people are in", count), { count });
  }
  const out = lastOut(contest);
  if (out && out.id === you?.id) return gettext("You are out. Well played!");
  if (out) return phrase(gettext("%(name)s is out!"), { name: out });
  if (phase === "final") return gettext("The final");
  if (playing) return fill(gettext("Round %(round)s of %(rounds)s"), { round, rounds });
  if (!contest.finalists.length) return fill(gettext("Round %(round)s is over"), { round });
  return amFinalist(contest) ? gettext("You are in the final!") : gettext("Meet the finalists");
}

/**
 * @param {Contest} contest
 * @param {number} count Seconds.
 */
function describeBreak({ phase, stage, rounds }, count) {
  if (stage < rounds) {
    const sentence = ngettext(
      "Round %(round)s starts in %(count)s second.",
      "Round %(round)s starts in %(count)s seconds.",
      count,
    );
    return fill(sentence, { round: stage + 1, count });
  }
  const goesOn = ngettext(
    "The final goes on in %(count)s second.",
    "The final goes on in %(count)s seconds.",
    count,
  );
  const starts = ngettext(
    "The final starts in %(count)s second.",
    "The final starts in %(count)s seconds.",
    count,
  );
  return fill(phase === "final" ? goesOn : starts, { count });
}

/** @param {Contest} contest */
function describeEntry({ you, organising, entrants, door_open: doorOpen }) {
  const count = FEWEST_ENTRANTS - entrants;
  const needed = ngettext(
    "%(count)s more person is needed.",
    "%(count)s more people are needed.",
    count,
  );
  const start = organising
    ? gettext("Start it when everyone is in.")
    : gettext("The organiser starts the first round.");
  return paragraph(
    count > 0 ? fill(needed, { count }) : start,
    !doorOpen && gettext("The door is closed."),
    you && gettext("Keep your screen on, and this page will take you to your table."),
  );
}

/** @param {Contest} contest */
function describePlay({ phase, stage, rounds, you, unfinished: count }) {
  if (phase === "final") {
    return gettext("The Old Maid drops out. The last one left is the champion.");
  }
  const busy = ngettext(
    "%(count)s table is still playing.",
    "%(count)s tables are still playing.",
    count,
  );
  const more = stage < rounds;
  return paragraph(
    count > 0 && fill(busy, { count }),
    you && !you.seated && gettext("You were not here when this round began, so you sit it out."),
    you && you.stranded && you.gained === null && gettext("Your table has no match in this round."),
    you && more && gettext("Keep this page open for the next round."),
    you && !more && gettext("Then the top four play the final."),
  );
}

/** @param {Contest} contest */
function describeOrder({ champion, walkover }) {
  if (walkover) return gettext("Too few were online to play the final to its end.");
  return champion ? gettext("The final decided the top places.") : "";
}

/**
 * It changes with each second of a break.
 * @param {Contest} contest
 * @returns {Phrase}
 */
export function describeNext(contest) {
  if (contest.phase === "finished") return describeOrder(contest);
  if (contest.paused) return gettext("It goes on when the organiser resumes it, or in ten minutes.");
  if (contest.waiting) {
    return gettext("Most players are offline. It goes on when they are back, or is called off after a day.");
  }
  if (contest.phase === "entry") return describeEntry(contest);
  if (!contest.next_at) return describePlay(contest);
  return paragraph(
    describeBreak(contest, secondsUntil(contest.next_at)),
    contest.online < FEWEST_AT_A_TABLE && gettext("Too few are online to fill a table."),
    wentToALot(contest) && gettext("A tie was settled by lot."),
  );
}

/**
 * @param {Contest} contest
 * @returns {Phrase} Empty until anyone has scored.
 */
export function describeStanding({ phase, you, entrants, standings }) {
  // A finalist's place did not come from their points.
  if (!you || you.in_final || !standings.some(({ points }) => points > 0)) return "";
  const { place, points, gained } = you;
  // Someone from the tournament before, who missed this one.
  if (place > entrants) return "";
  const scored = ngettext("You scored %(count)s point.", "You scored %(count)s points.", gained ?? 0);
  const alone = you.stranded && gained !== null && gettext("Nobody else came to your table.");
  const stands = ngettext(
    "You are number %(place)s of %(entrants)s, with %(points)s point.",
    "You are number %(place)s of %(entrants)s, with %(points)s points.",
    points,
  );
  const stood = ngettext(
    "After the rounds you were number %(place)s of %(entrants)s, with %(points)s point.",
    "After the rounds you were number %(place)s of %(entrants)s, with %(points)s points.",
    points,
  );
  return paragraph(
    alone,
    gained !== null && fill(scored, { count: gained }),
    fill(phase === "final" ? stood : stands, { place, entrants, points }),
  );
}

/** @param {Contest} contest */
export function describeAsking({ asking: count }) {
  const sentence = ngettext(
    "%(count)s person is waiting for the organiser to let them in.",
    "%(count)s people are waiting for the organiser to let them in.",
    count,
  );
  return count ? fill(sentence, { count }) : "";
}
