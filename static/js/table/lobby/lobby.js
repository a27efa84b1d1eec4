// Between matches: the invitation, the seats, the options, and how the next match will start.

import { find, onClick, setText, showIf } from "../../lib/dom.js";
import { counted, phrase, write } from "../../lib/phrase.js";
import { announce } from "../announcer.js";
import { onTick, secondsUntil, serverNow } from "../clock.js";
import { rankingUrl, room, ruleset } from "../page.js";
import { play } from "../sound.js";
import { amHost, isFull, mySeat, presentSeats, seatAt } from "../state.js";
import { setUpInvitation } from "./invitation.js";
import { createOptions } from "./options.js";
import { createRoster } from "./roster.js";

/** @import { Phrase } from "../../lib/phrase.js" */
/** @import { Knock, Send, State } from "../protocol.js" */

const ROOMY_RULES = "classic";
const MOST_SEATS = 8;

const root = find("#between");

/**
 * @param {State} state
 * @returns {Phrase}
 */
function describeWait(state) {
  const alone = presentSeats(state).length < 2;
  const host = seatAt(state, state.host);
  if (state.starts_at)
    return phrase`Dealing in ${counted(secondsUntil(state.starts_at), "second")}…`;
  if (state.public && alone) return phrase`Waiting for someone to join…`;
  if (!amHost(state)) return host ? phrase`Waiting for ${host} to start` : [];
  return alone ? phrase`Invite a friend, or start with bots` : phrase`Start when everyone is here`;
}

/** Says whether the next match will count for the leaderboard. Only the latest answer is shown. */
function createRanking() {
  const line = find("#ranking");
  let asked = "";
  /** @param {State} state */
  return async ({ seats, bluff, matches }) => {
    const question = JSON.stringify([
      bluff,
      matches,
      seats.map((s) => [s.id, s.account, s.connected]),
    ]);
    if (question === asked) return;
    asked = question;
    const answer = await fetch(rankingUrl)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (question !== asked) return;
    if (!answer) asked = "";
    line.hidden = !answer;
    line.classList.toggle("is-ranked", Boolean(answer?.counts));
    setText(find("span", line), answer?.message ?? "");
  };
}

/** @param {Send} send */
export function createLobby(send) {
  const drawRoster = createRoster(send);
  const drawOptions = createOptions(send);
  const drawRanking = createRanking();
  /** @type {State | null} */
  let shown = null;
  /** Who last asked for a seat while the table was full. */
  let knocker = /** @type {Knock | null} */ (null);

  const lastBot = () => shown?.seats.filter((seat) => seat.bot).at(-1);

  /** @param {State} state */
  function drawRoomForMore(state) {
    const canWiden = state.max_seats < MOST_SEATS;
    const canFreeBot = Boolean(knocker && lastBot());
    const offer = find("#room-for-more");
    const limit = `${ruleset(state.rules).name} seats ${state.max_seats}`;
    offer.hidden = !amHost(state) || !isFull(state) || !(canWiden || knocker);
    offer.classList.toggle("notice", Boolean(knocker));
    write(
      find("p", offer),
      knocker
        ? phrase`${knocker} would like to join, but ${limit}.`
        : phrase`More friends coming? ${limit}.`,
    );
    showIf(offer, { "can-widen": canWiden, "can-free-bot": canFreeBot });
  }

  /** The parts that change with the time alone. */
  function drawWait() {
    if (!shown || room.dataset.view === "playing") return;
    const { offer_bots_at: botsAt, starts_at: startsAt, phase } = shown;
    const host = amHost(shown);
    const alone = presentSeats(shown).length < 2;
    const lonely = botsAt !== null && serverNow() >= botsAt;
    const offerBots = host && alone && (lonely || !shown.public);
    const waiting =
      lonely && alone ? phrase`Nobody has come yet. Play with bots?` : describeWait(shown);
    write(find("#waiting"), waiting);
    showIf(root, {
      "can-fill": offerBots,
      "can-start":
        host && !alone && (phase === "lobby" || shown.seats.filter((seat) => !seat.bot).length > 1),
      first: phase === "lobby",
      again: phase !== "lobby",
      starting: phase === "lobby" || startsAt !== null || (host && alone),
    });
  }

  setUpInvitation();
  onTick(drawWait);
  onClick("#fill", () => send({ type: "start", fill: true }));
  onClick("#widen", () => send({ type: "configure", rules: ROOMY_RULES }));
  onClick("#free-bot", () => send({ type: "remove", id: lastBot()?.id }));

  return {
    /** @param {State} state */
    draw(state) {
      if (state.starts_at && !shown?.starts_at) announce(describeWait(state));
      if (!isFull(state) || state.match !== shown?.match) knocker = null;
      shown = state;
      showIf(root, { seated: Boolean(mySeat(state)), host: amHost(state) });
      drawRoster(state);
      drawOptions(state);
      drawRoomForMore(state);
      drawWait();
      drawRanking(state);
    },

    /** @param {Knock} knock */
    knock(knock) {
      if (!shown || !amHost(shown)) return;
      knocker = knock;
      drawRoomForMore(shown);
      find("#room-for-more").scrollIntoView({ block: "nearest" });
      announce(phrase`${knock} would like to join, but the table is full.`);
      play("knock");
    },
  };
}
