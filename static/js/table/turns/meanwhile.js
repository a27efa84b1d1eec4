// The panel for a player who may as well go: who is next, and what they can do before they leave.

import { find, findAll, findAs, onClick, setText, showIf } from "../../lib/dom.js";
import { fetchJson } from "../../lib/fetch.js";
import { listOf, phrase, write } from "../../lib/phrase.js";
import { copyFrom, shareOr } from "../../lib/sharing.js";
import { announce } from "../announcer.js";
import { awaitsAbsentee } from "../attention.js";
import { serverNow } from "../clock.js";
import { code, room } from "../page.js";
import { amSeated, isSlowWithStrangers, presentSeats, stepKey } from "../state.js";
import { describeOwnTurn, describeWait, mayHurry, waitAt } from "./waiting.js";

/** @import { Reaction, Send, State } from "../protocol.js" */
/** @typedef {{code: string, url: string, opponents: string[]}} Turn */

/** People drift off, and tomorrow becomes today, with no state to say so. */
const REVIEW_MS = 1000;

const panel = find("#meanwhile");
const telling = find("#telling");
const invitationTitle = find("#invitation-title");
const liveInvitation = invitationTitle.textContent ?? "";

/** @param {State} state */
function tellThem({ phase }) {
  const link = findAs("input", HTMLInputElement, telling);
  const text =
    phase === "playing"
      ? gettext("It’s your turn in our game of Old Maid!")
      : gettext("Another game of Old Maid?");
  return shareOr({ text, url: link.value }, async () => {
    telling.hidden = false;
    const outcome = (await copyFrom(link))
      ? gettext("Link copied. Paste it into a chat.")
      : gettext("The link is selected: copy it from there.");
    setText(find("p", telling), outcome);
  });
}

/** @param {string | null} emote */
function showKept(emote) {
  showIf(panel, { kept: emote !== null, unsent: emote === null });
  for (const button of findAll("[data-emote]", panel)) {
    button.classList.toggle("is-kept", button.dataset.emote === emote);
  }
}

/** @param {Turn | undefined} next */
function showNextGame(next) {
  for (const link of findAll("[data-next-game]")) {
    if (!next) continue;
    const names = listOf(next.opponents.map((name) => ({ name })));
    link.setAttribute("href", next.url);
    write(find("span", link), phrase(gettext("Next: your turn with %(names)s"), { names }));
  }
  showIf(panel, { "next-game": Boolean(next) });
  showIf(find("#result"), { "next-game": Boolean(next) && panel.hidden });
  find("#go-home").classList.toggle("button--primary", !next && room.dataset.wait !== "invitation");
}

/** @param {State} state */
function drawSetting(state) {
  const company = presentSeats(state).length;
  const strangers = isSlowWithStrangers(state);
  const deserted = strangers && amSeated(state) && Boolean(state.result) && company < 2;
  room.classList.toggle("is-with-strangers", strangers);
  room.classList.toggle("is-paired", state.for_two && company === 2);
  find("#deserted").hidden = !deserted;
  showIf(find("#result"), { deserted });
  const title = state.for_two ? gettext("Invite someone to play by turns") : liveInvitation;
  setText(invitationTitle, title);
}

/**
 * @param {Send} send
 * @param {() => void} redraw
 */
export function createMeanwhile(send, redraw) {
  /** @type {State | null} */
  let shown = null;
  let step = { key: "", since: 0 };
  /** @type {Turn | undefined} */
  let next;
  let lookedFor = "";
  let drawnAs = "";

  async function lookForNextGame() {
    /** @type {{turns: Turn[]} | null} */
    const found = await fetchJson(panel.dataset.turnsUrl ?? "");
    next = found?.turns.find((turn) => turn.code !== code);
    showNextGame(next);
  }

  /** @param {State} state */
  function wordsFor(state) {
    const wait = waitAt(state, performance.now() - step.since);
    const words = wait ? describeWait(wait, state, serverNow()) : "";
    const due = describeOwnTurn(state, serverNow());
    return { wait, words, due, absent: awaitsAbsentee(state) };
  }

  onClick("#tell-them", () => shown && tellThem(shown));
  onClick("#meanwhile [data-emote]", ({ dataset }) =>
    send({ type: "react", emote: dataset.emote }),
  );
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && lookedFor) lookForNextGame();
  });
  setInterval(() => shown && JSON.stringify(wordsFor(shown)) !== drawnAs && redraw(), REVIEW_MS);

  return {
    /**
     * @param {State} state
     * @param {State["phase"]} view
     */
    draw(state, view) {
      shown = state;
      if (step.key !== stepKey(state)) {
        step = { key: stepKey(state), since: performance.now() };
        telling.hidden = true;
        showKept(null);
      }
      const said = wordsFor(state);
      const { wait, words, due } = said;
      if (wait && panel.hidden) announce(words);
      drawnAs = JSON.stringify(said);
      panel.hidden = !wait;
      room.dataset.wait = wait ?? "";
      write(find("#meanwhile-words"), words);
      write(find("#due"), due).hidden = !due.length;
      find("#start-clock").classList.toggle("button--primary", !wait);
      const hasOpponent = wait === "match" || wait === "rematch";
      showIf(panel, {
        "open-seat": wait === "open-seat",
        "in-match": wait === "match",
        voted: wait === "rematch",
        "can-react": hasOpponent,
        "can-tell": hasOpponent && !state.public,
        "may-hurry": mayHurry(state),
      });
      drawSetting(state);
      showNextGame(next);
      const isDone = wait || (view === "finished" && state.by_turns && amSeated(state));
      if (isDone && lookedFor !== step.key) {
        lookedFor = step.key;
        lookForNextGame();
      }
    },

    /**
     * The server echoes a reaction only once it has kept it.
     * @param {Reaction} reaction
     * @param {State} state
     */
    noteReaction({ seat, emote }, state) {
      if (state.yours.includes(seat)) showKept(emote);
    },
  };
}
