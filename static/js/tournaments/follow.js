// Keeps a tournament's page or its projector up to date.

import { find, setText } from "../lib/dom.js";
import { socketAddress } from "../lib/edition.js";
import { reload } from "../lib/reload.js";
import { Connection } from "../table/connection.js";
import { TROUBLES } from "../table/link.js";

/** @import { Link } from "../table/connection.js" */
/** @import { Contest } from "./protocol.js" */

export const root = find("#tournament");
/** The table that an organiser has stepped away from on purpose. */
export const cameFrom = new URLSearchParams(location.search).get("from");
const socketPath = `/ws/t/${root.dataset.code}/`;

/** @type {((contest: Contest) => void)[]} */
const watchers = [];
let latest = /** @type {Contest | null} */ (null);

/** @param {(contest: Contest) => void} watcher Called after each draw, and at once if there was one. */
export function watchContest(watcher) {
  watchers.push(watcher);
  if (latest) watcher(latest);
}

/** By its own address, which a refused form's answer does not have. */
export const reloadPage = () => reload(root.dataset.pageUrl);

/** @param {Link} link */
function showLink(link) {
  root.dataset.link = link;
  if (link === "ended") reloadPage();
  else setText(find("#link"), link === "live" ? "" : TROUBLES[link]);
}

/**
 * When the organiser starts another with the same people, a page that was open goes along.
 * @param {"" | "screen/"} suffix
 * @param {(contest: Contest) => void} draw
 */
export function follow(suffix, draw) {
  let awaitsSequel = false;
  /** @param {Contest} contest */
  function receive(contest) {
    if (awaitsSequel && contest.sequel) location.assign(`/t/${contest.sequel}/${suffix}`);
    awaitsSequel = !contest.sequel;
    root.dataset.phase = contest.phase;
    draw((latest = contest));
    for (const watcher of watchers) watcher(contest);
  }
  const url = socketAddress(socketPath + suffix);
  const onFrame = (/** @type {unknown} */ frame) => receive(/** @type {Contest} */ (frame));
  new Connection(url, root.dataset.healthUrl ?? "", onFrame, showLink).start();
}
