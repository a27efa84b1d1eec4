// What the table says about a match. "You" has sentences of its own, because the verb changes too.

import { describeCard, ruleset } from "../lib/deck.js";
import { listOf, paragraph, phrase } from "../lib/phrase.js";
import { awaitsAbsentee } from "./attention.js";
import { amSource, callers, isPagesMove, isPlayful, isShared, mySeat, seatAt } from "./state.js";

/** @import { Phrase } from "../lib/phrase.js" */
/** @import { Draw, State } from "./protocol.js" */

const MOST_NAMED = 2;

/**
 * @param {State} state
 * @param {number | null} number
 */
function who(state, number) {
  // Translators: Stands for the name of a player who has left the table.
  return seatAt(state, number) ?? gettext("someone");
}

/** @param {State} state */
export function describeDeal({ you, hand }) {
  const count = hand?.length ?? 0;
  const held = ngettext("You hold %(count)s card.", "You hold %(count)s cards.", count);
  return paragraph(gettext("The cards are dealt."), you !== null && phrase(held, { count }));
}

/**
 * What is happening now.
 * @param {State} state
 */
export function describeTurn(state) {
  const names = { mover: who(state, state.turn), source: who(state, state.source) };
  return phrase(turnSentence(state), names);
}

/** @param {State} state */
function turnSentence(state) {
  const amMover = state.turn === state.you;
  if (state.phase !== "playing") return gettext("That was the last draw…");
  if (isPagesMove(state)) {
    if (amMover) return gettext("Any card is safe, so one is drawn for you");
    return gettext("Nothing to hide, so your cards are offered");
  }
  if (awaitsAbsentee(state)) {
    if (state.step === "offer") return gettext("It’s %(source)s’s turn to offer cards");
    return gettext("It’s %(mover)s’s turn to take a card");
  }
  if (state.step === "offer") {
    // Translators: The mover is the player who takes a card, and the source is who it is taken from.
    if (amSource(state)) return gettext("Arrange your cards for %(mover)s");
    if (amMover) return gettext("%(source)s is arranging cards for you");
    return gettext("%(source)s is arranging cards for %(mover)s");
  }
  if (amMover) return gettext("Your turn: take a card from %(source)s");
  if (amSource(state)) return gettext("%(mover)s is taking a card from you");
  return gettext("%(mover)s is taking a card from %(source)s");
}

/**
 * @param {Draw} draw
 * @param {State} state
 */
export function describeDraw(draw, state) {
  const values = {
    card: draw.card ? describeCard(draw.card, state.reveal?.rules ?? state.rules).inSentence : "",
    mover: who(state, draw.by),
    source: who(state, draw.from),
    place: draw.index + 1,
  };
  return paragraph(
    // Translators: The host or the organiser chose not to wait, so chance picked the card.
    draw.hurried && !state.duel && gettext("An automatic draw."),
    draw.hurried && !!state.duel && draw.by === state.you && gettext("Drawn for you."),
    draw.auto && !draw.hurried && gettext("Time ran out."),
    phrase(drawSentence(draw, state.you), values),
    // Translators: Where in the fan the card that was just taken lay, counted from the left.
    state.duel && phrase(gettext("It was card %(place)s."), values),
  );
}

/**
 * @param {Draw} draw Its card is known only to the two seats that handled it.
 * @param {number | null} you
 */
function drawSentence({ by, from, card, paired }, you) {
  if (card && by === you) {
    // Translators: The card comes with its article, as in "the 7 of hearts" or "Black Peter".
    if (paired) return gettext("You took %(card)s from %(source)s and made a pair.");
    return gettext("You took %(card)s from %(source)s.");
  }
  if (card && from === you) {
    if (paired) return gettext("%(mover)s took %(card)s from you and made a pair.");
    return gettext("%(mover)s took %(card)s from you.");
  }
  if (paired) return gettext("%(mover)s took a card from %(source)s and made a pair.");
  return gettext("%(mover)s took a card from %(source)s.");
}

/**
 * @param {State} state A finished one.
 * @returns {Phrase}
 */
export function describeResult(state) {
  const { result, reveal } = state;
  if (!result || !reveal) return "";
  const mine = mySeat(state)?.id === reveal.loser_id && !isShared(state);
  const values = { name: result, title: ruleset(reveal.rules).losersTitle };
  if (reveal.timed_out) {
    const sentence = mine ? gettext("You ran out of time") : gettext("%(name)s ran out of time");
    return phrase(sentence, values);
  }
  if (result.reason === "forfeit") {
    return mine ? gettext("You gave up") : phrase(gettext("%(name)s gave up"), values);
  }
  if (isPlayful(state)) return phrase(gettext("%(name)s gets the silly bonnet!"), values);
  // Translators: The title is the loser's, as in "the Old Maid" or "Black Peter".
  return phrase(mine ? gettext("You are %(title)s!") : gettext("%(name)s is %(title)s!"), values);
}

/**
 * @param {State} state
 * @returns {Phrase} Empty unless a sharp bot has found a habit of the player's.
 */
export function describeReading({ reading, seats }) {
  if (!reading) return "";
  const values = { name: seats[reading.by], finding: reading.text };
  return phrase(gettext("%(name)s has noticed: “%(finding)s”"), values);
}

/**
 * @param {State} state
 * @returns {Phrase} Empty if nobody is in the queue.
 */
export function describeQueue(state) {
  const waiting = callers(state);
  if (!waiting.length) return "";
  const count = waiting.length;
  if (count > MOST_NAMED) {
    const many = ngettext("%(count)s person is waiting", "%(count)s people are waiting", count);
    return phrase(many, { count });
  }
  const sentence = ngettext(
    "%(names)s is waiting to play",
    "%(names)s are waiting to play",
    count,
  );
  return phrase(sentence, { names: listOf(waiting) });
}

/**
 * @param {State} state Of a table that its players do not run.
 * @returns {Phrase} Empty once it has dealt.
 */
export function describeArrivals({ phase, seats, hold }) {
  if (phase !== "lobby") return "";
  if (hold === "paused") return gettext("The tournament is paused");
  if (hold === "waiting") return gettext("Waiting for everyone to come back");
  const late = seats.filter((seat) => !seat.connected);
  if (!late.length) return gettext("Dealing in a moment…");
  return phrase(gettext("Waiting for %(names)s"), { names: listOf(late) });
}
