// The room page. Frames come from the connection, states pass through the queue, and each part of
// the page draws itself from the whole state. See docs/changing.md.

import { find, isShown, onClick, showIf } from "../lib/dom.js";
import { announceChanges } from "./announcer.js";
import { awaitsAbsentee, noteSigns } from "./attention.js";
import { keepAwake } from "./awake.js";
import { createClaims } from "./claims.js";
import { Connection } from "./connection.js";
import { createFelt } from "./felt/felt.js";
import { createLeaving } from "./leaving.js";
import { createDoor } from "./lobby/door.js";
import { createResult } from "./lobby/result.js";
import { createMenu } from "./menu.js";
import { prepareStory } from "./motion/story.js";
import { adoptMessages, showLink, toast } from "./notices.js";
import { healthUrl, room, socketUrl } from "./page.js";
import { createPictureHelp } from "./picture-help.js";
import { StateQueue } from "./queue.js";
import { setUpReactions, showReaction } from "./reactions.js";
import { playChanges, setUpSound } from "./sound.js";
import {
  amSeated,
  hasChildHere,
  isShared,
  noteWatched,
  seatsHere,
  stepKey,
  viewOf,
} from "./state.js";
import { tellWatchers } from "./watchers.js";

/** @import { Link } from "./connection.js" */
/** @import { ClientFrame, ServerFrame, State } from "./protocol.js" */
/** @import { ByTurns } from "./turns/turns.js" */

const FOCUS_HOMES = { lobby: "#seats-title", playing: "#stage", finished: "#result-title" };

/** The newest state received; the page may still be showing an earlier one. */
let newest = /** @type {State | null} */ (null);
let shown = /** @type {State | null} */ (null);
/** The player's latest move. It names its step, so sending it twice is safe. */
let lastMove = /** @type {{frame: ClientFrame, step: string} | null} */ (null);

const connection = new Connection(socketUrl, healthUrl, receive, changeLink);
const queue = new StateQueue(show);
export const felt = createFelt(send);
const drawResult = createResult(send);
const drawDoor = createDoor();
const drawMenu = createMenu(send);
const drawClaims = createClaims(send);
const drawPictureHelp = createPictureHelp(send);
const leaving = createLeaving(send);
/** Takes each state on its way to the queue, once a shared device or a child has needed it. */
let presenter = /** @type {((state: State) => void) | "loading" | null} */ (null);
/** Comes before the presenter, once the table is played by turns. */
let byTurns = /** @type {ByTurns | "loading" | null} */ (null);

/**
 * @param {State} state
 * @param {boolean} first Whether it is its socket's first.
 */
function admit(state, first) {
  if (byTurns === "loading") return;
  if (byTurns) return byTurns.admit(state, first);
  if (!state.by_turns) return present(state);
  byTurns = "loading";
  import("./turns/turns.js").then(({ createByTurns }) => {
    byTurns = createByTurns(send, present, redraw);
    byTurns.admit(newest ?? state, first);
  });
}

/** @param {State} state */
function present(state) {
  if (typeof presenter === "function") return presenter(state);
  if (presenter) return;
  if (!isShared(state) && !hasChildHere(state)) return queue.push(state);
  presenter = "loading";
  import("./device/presenter.js").then(({ createPresenter }) => {
    presenter = createPresenter(send, (presented) => queue.push(presented));
    presenter(newest ?? state);
  });
}

/**
 * @param {ClientFrame} frame
 * @param {boolean} quietly Whether it may be lost without a word to the player.
 * @returns {boolean} Whether there was a socket to take it.
 */
export function send(frame, quietly = frame.type === "point") {
  const sent = connection.send(frame);
  if (quietly) return sent;
  connection.probe();
  if (shown && (frame.type === "draw" || frame.type === "offer")) {
    lastMove = { frame, step: stepKey(shown) };
  } else if (!sent) {
    toast(gettext("You are not connected. Try again in a moment."));
  }
  return sent;
}

/** @param {Link} link */
function changeLink(link) {
  showLink(link);
  if (link !== "live") return;
  // The new socket's first state has been followed, so a seat that is still there was not given up.
  leaving.cancel();
  if (newest && lastMove?.step === stepKey(newest)) send(lastMove.frame);
}

/**
 * @param {ServerFrame} frame
 * @param {boolean} first
 */
function receive(frame, first = false) {
  noteSigns(frame, first ? null : newest);
  if (frame.type === "state") {
    newest = frame;
    leaving.follow(frame);
    admit(frame, first);
  } else if (frame.type === "point" && newest) {
    felt.point(frame, newest);
  } else if (frame.type === "react" && newest) {
    showReaction(frame, newest);
    if (byTurns !== "loading") byTurns?.noteReaction(frame, newest);
  } else if (frame.type === "error" && frame.code !== "stale") {
    toast(frame.message);
    // Whatever the player changed in hope goes back to how the server has it.
    lastMove = null;
    leaving.cancel();
    felt.refused();
    redraw();
  }
}

function redraw() {
  if (shown) draw(shown, viewOf(shown));
}

/** @param {State} state */
function needsScreen(state) {
  // In a tournament, a phone that locks while it waits would miss the next round.
  if (!state.run_by_players) return true;
  const holding = state.phase === "playing" && seatsHere(state).some(({ cards }) => cards);
  return holding && !state.paused && !state.slow && !awaitsAbsentee(state);
}

/**
 * @param {State} state
 * @param {State["phase"]} view
 */
function draw(state, view) {
  const focused = document.activeElement;
  const changed = room.dataset.view !== view;
  room.dataset.view = view;
  drawMenu(state);
  drawDoor(state);
  drawClaims(state);
  drawPictureHelp(state);
  if (view === "playing") felt.draw(state);
  else showIf(find("#between"), { seated: amSeated(state) });
  drawResult(state, view === "finished");
  tellWatchers(state, view);
  keepAwake(needsScreen(state));
  if (changed) scrollTo(0, 0);
  const focus = document.activeElement;
  const focusLost = !focus || focus === document.body || !isShown(focus);
  if (focusLost && focused !== document.body)
    find(FOCUS_HOMES[view]).focus({ preventScroll: true });
}

/**
 * @param {State} state
 * @param {State | null} previous
 * @param {boolean} animate
 */
function show(state, previous, animate) {
  shown = state;
  noteWatched(state);
  const story = animate ? prepareStory(state, previous, felt) : null;
  // The last draw is played out on the felt before the result takes its place.
  draw(state, story ? "playing" : viewOf(state));
  announceChanges(state, previous);
  if (state === newest || animate) playChanges(state, previous);
  if (!story) return null;
  return story().then(
    () => shown === state && state.phase !== "playing" && draw(state, viewOf(state)),
  );
}

adoptMessages();
setUpSound();
setUpReactions(send, () => room.dataset.view === "playing" && felt.focus());
onClick("[data-send]", ({ dataset }) => send({ type: dataset.send ?? "" }));
connection.start();
