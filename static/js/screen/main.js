// The big screen. It is a watcher with nothing to press, and shares the room page's felt.

import { find, setText, showIf } from "../lib/dom.js";
import { write } from "../lib/phrase.js";
import { announceChanges } from "../table/announcer.js";
import { noteSigns } from "../table/attention.js";
import { keepAwake } from "../table/awake.js";
import { Connection } from "../table/connection.js";
import { createFelt } from "../table/felt/felt.js";
import { drawScoreRows } from "../table/lobby/score.js";
import { prepareStory } from "../table/motion/story.js";
import { showLink, toast } from "../table/notices.js";
import { healthUrl, room, socketUrl } from "../table/page.js";
import { StateQueue } from "../table/queue.js";
import { showReaction } from "../table/reactions.js";
import { describeQueue } from "../table/sentences.js";
import { viewOf } from "../table/state.js";
import { tellWatchers } from "../table/watchers.js";
import { drawGathering } from "./gathering.js";

/** @import { ServerFrame, State } from "../table/protocol.js" */

const ROOMY_ROWS = 5;

let newest = /** @type {State | null} */ (null);
let shown = /** @type {State | null} */ (null);
const felt = createFelt(() => {});
const queue = new StateQueue(show);

/**
 * @param {State} state
 * @param {State["phase"]} view
 */
function draw(state, view) {
  room.dataset.view = view;
  if (view === "playing") felt.draw(state);
  else drawGathering(state, view);
  tellWatchers(state, view);
  if (!state.run_by_players) return;
  setText(find("[data-table-title]"), state.title ?? "");
  write(find("#screen-waiting"), describeQueue(state));
  drawScoreRows(state, []);
  const crowded = state.matches > 0 && find("#score-rows").children.length > ROOMY_ROWS;
  find(".screen__side").classList.toggle("is-crowded", crowded);
  showIf(room, { titled: !!state.title, untitled: !state.title, score: state.matches > 0 });
}

/**
 * @param {State} state
 * @param {State | null} previous
 * @param {boolean} animate
 */
function show(state, previous, animate) {
  shown = state;
  const story = animate ? prepareStory(state, previous, felt) : null;
  draw(state, story ? "playing" : viewOf(state));
  announceChanges(state, previous);
  // Asked for at every state, because a browser may take the lock back at any time.
  keepAwake(true);
  return story && story().then(() => shown === state && draw(state, viewOf(state)));
}

/**
 * @param {ServerFrame} frame
 * @param {boolean} first
 */
function receive(frame, first = false) {
  noteSigns(frame, first ? null : newest);
  if (frame.type === "state") queue.push((newest = frame));
  else if (frame.type === "point" && newest) felt.point(frame, newest);
  else if (frame.type === "react" && newest) showReaction(frame, newest);
  else if (frame.type === "error") toast(frame.message);
}

new Connection(socketUrl, healthUrl, receive, showLink).start();
