// The end of a match: the loser in the bonnet, the card that did it, and the rematch.

import { characterArt } from "../../lib/art.js";
import { describeCard, ruleset } from "../../lib/deck.js";
import { element, find, onClick, setText, showIf } from "../../lib/dom.js";
import { listOf, paragraph, phrase, write } from "../../lib/phrase.js";
import { recall, remember } from "../../lib/storage.js";
import { forgetArrangement } from "../felt/arrangement.js";
import { finishLesson } from "../felt/tips.js";
import { matchUrl, replayUrl } from "../page.js";
import { describeReading, describeResult } from "../sentences.js";
import { isPlayful, isShared, ownSeat, presentSeats, seatsHere } from "../state.js";
import { unveil } from "./reveal.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Reveal, Send, State } from "../protocol.js" */

const INVITED_AT = "invited-to-sign-up";

const root = find("#result");

/**
 * @param {State} state
 * @param {Reveal} reveal
 */
function explain(state, { card, removed, rules, loser_id: loserId, timed_out: timedOut }) {
  if (isPlayful(state)) return gettext("What a fine hat! Who will get it next?");
  // On a shared device there is no one "you".
  const me = isShared(state) || ownSeat(state)?.cards === null ? undefined : ownSeat(state);
  const lost = me?.id === loserId;
  const won = me ? gettext("You win!") : gettext("Everyone else wins.");
  const { namesLastCard, revealsRemoved } = ruleset(rules);
  /** @param {string} code */
  const naming = (code) => ({ card: describeCard(code, rules).inSentence });
  return paragraph(
    state.run_by_players && (lost ? gettext("The bonnet is yours for the next match.") : won),
    timedOut && gettext("Two missed turns in a row end a match."),
    card && state.move === 0 && gettext("It was all over at the deal!"),
    card && namesLastCard && phrase(gettext("The last card was %(card)s."), naming(card)),
    removed && revealsRemoved && phrase(gettext("The secret card was %(card)s."), naming(removed)),
  );
}

/**
 * @param {State} state
 * @returns {Phrase}
 */
function describeVotes(state) {
  const me = ownSeat(state);
  const here = seatsHere(state);
  const others = presentSeats(state).filter((seat) => !seat.bot && !here.includes(seat));
  const keen = others.filter((seat) => seat.voted);
  const undecided = others.filter((seat) => !seat.voted && (seat.connected || state.slow));
  if (me?.voted && undecided.length) {
    return phrase(gettext("Waiting for %(names)s"), { names: listOf(undecided) });
  }
  const offline = others.filter((seat) => !seat.connected);
  if (me?.voted && offline.length) {
    return phrase(gettext("Waiting for %(names)s to come back"), { names: listOf(offline) });
  }
  if (!keen.length) return "";
  const sentence = ngettext("%(names)s wants a rematch", "%(names)s want a rematch", keen.length);
  return phrase(sentence, { names: listOf(keen) });
}

/** @param {State} state */
function drawReading(state) {
  const reader = state.reading && state.seats[state.reading.by];
  const words = write(element("span"), describeReading(state));
  const line = find("#reading");
  if (reader && line.textContent !== words.textContent) {
    line.replaceChildren(characterArt(reader.avatar, "avatar"), words);
  }
  line.hidden = !reader;
}

/**
 * A browser is invited to sign up after one match only.
 * @param {string} match
 */
function invitesToSignUp(match) {
  if (!recall(INVITED_AT)) remember(INVITED_AT, match);
  return recall(INVITED_AT) === match;
}

/**
 * @param {Send} send
 * @returns {(state: State, visible: boolean) => void}
 */
export function createResult(send) {
  /** @type {string | null} */
  let match = null;
  const rematch = find("#rematch");
  onClick(
    "#rematch",
    () => rematch.matches("[aria-disabled=true]") || send({ type: "rematch", match }),
  );

  return (state, visible) => {
    const { reveal } = state;
    if (!visible || !reveal || !state.match) return;
    const me = ownSeat(state);
    const played = me !== undefined && me.cards !== null;
    if (match !== state.match) {
      match = state.match;
      unveil(state, reveal, played && seatsHere(state).some(({ id }) => id !== reveal.loser_id));
      find("#replay").setAttribute("href", matchUrl(replayUrl, match));
      forgetArrangement();
      if (played && reveal.card && !state.duel) finishLesson(state);
    }
    const duel = played ? state.duel : null;
    // The app that runs a duel words its player's result.
    if (!duel) {
      write(find("#result-title"), describeResult(state));
      write(find("#result-detail"), explain(state, reveal));
    }
    drawReading(state);
    write(find("#votes"), describeVotes(state));
    const again = duel ? gettext("Next match") : gettext("Rematch");
    setText(rematch, me?.voted ? gettext("Ready") : again);
    rematch.setAttribute("aria-disabled", String(Boolean(me?.voted)));
    // Elsewhere the page moves on by itself, so nothing is offered.
    const mayStay = state.run_by_players;
    const mightSignUp = mayStay && played && !me?.account && !isShared(state) && !isPlayful(state);
    showIf(root, {
      "can-vote": mayStay && Boolean(me) && presentSeats(state).length > 1 && !duel?.outcome,
      replay: mayStay && !duel,
      guest: mightSignUp && (!duel || duel.outcome === "won") && invitesToSignUp(match),
      // A public table frees the seat of anyone who stays away.
      "seat-kept": state.by_invitation,
    });
  };
}
