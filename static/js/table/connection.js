// One socket to the room, kept alive: it notices when it has died, and connects again.

import { setClock } from "./clock.js";

/** @import { ClientFrame, ServerFrame } from "./protocol.js" */
/** @typedef {"live" | "lost" | "blocked" | "ended"} Link Blocked: the site answers, but no socket opens. */

const QUIET_MS = 5000;
const ANSWER_MS = 4000;
const CONNECT_MS = 10_000;
const LONGEST_CONNECT_MS = 40_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;
const THROTTLED_RETRY_MS = 10_000;
const THROTTLED = 4429;
/** With two, a socket has failed between them, which a restart does not explain. */
const ANSWERS_WHEN_BLOCKED = 2;
/** Signed out, no such room, expired: only a fresh page can say what to do next. */
const ENDINGS = [4001, 4404, 4410];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** The newest state's version on this socket; null until it has sent one. */
  #version = /** @type {number | null} */ (null);
  #failures = 0;
  /** How long the next attempt has to bring a state. */
  #patience = CONNECT_MS;
  #opened = false;
  /** How many times running the site has answered over HTTP after a socket failed to open. */
  #answers = 0;
  #checking = false;
  #awaitingPong = false;
  /** Whatever comes next: a ping, giving up on an answer, or another attempt. */
  #timer = 0;
  #url;
  #healthUrl;
  #onFrame;
  #onLink;

  /**
   * @param {string} url
   * @param {string} healthUrl Answers if the site is up.
   * @param {(frame: ServerFrame, first?: boolean) => void} onFrame Never given a state older than
   *   the last. It is told which state is a socket's first.
   * @param {(link: Link) => void} onLink
   */
  constructor(url, healthUrl, onFrame, onLink) {
    this.#url = url;
    this.#healthUrl = healthUrl;
    this.#onFrame = onFrame;
    this.#onLink = onLink;
  }

  start() {
    // A phone that slept, or changed network, holds a socket that only looks open, or is
    // waiting out a long attempt that it made with no network.
    const stuck = () => !this.#opened && this.#patience > CONNECT_MS;
    const wake = () => (this.#socket && !stuck() ? this.probe() : this.#connect());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    addEventListener("offline", () => this.probe());
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.#drop());
    this.#connect();
  }

  /**
   * @param {ClientFrame} frame
   * @returns {boolean} Whether there was a socket to take it.
   */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  /** Asks for a sign of life, and starts again if none comes. */
  probe() {
    if (this.#awaitingPong || !this.send({ type: "ping" })) return;
    this.#awaitingPong = true;
    this.#after(ANSWER_MS, () => this.#retry());
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(this.#url);
    this.#opened = false;
    socket.onopen = () => {
      this.#opened = true;
      this.#answers = 0;
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#closed(event.code);
    this.#socket = socket;
    this.#after(this.#patience, () => {
      // If a crowd always gave up before the site got to it, nobody would ever get in.
      this.#patience = Math.min(LONGEST_CONNECT_MS, 2 * this.#patience);
      this.#retry();
    });
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#awaitingPong = false;
    this.#after(QUIET_MS, () => this.probe());
    if (frame.type === "pong") {
      setClock(frame.now);
      if (frame.version > (this.#version ?? -1)) this.send({ type: "sync" });
    } else if (frame.type !== "state") {
      this.#onFrame(frame);
    } else if (frame.version >= (this.#version ?? -1)) {
      const first = this.#version === null;
      this.#version = frame.version;
      this.#failures = 0;
      this.#patience = CONNECT_MS;
      setClock(frame.now);
      this.#onFrame(frame, first);
      if (first) this.#onLink("live");
    }
  }

  /** @param {number} code */
  #closed(code) {
    if (ENDINGS.includes(code)) {
      this.#drop();
      this.#onLink("ended");
    } else {
      this.#retry(code === THROTTLED ? THROTTLED_RETRY_MS : 0);
    }
  }

  #retry(atLeast = 0) {
    this.#drop();
    this.#reportLoss();
    if (!this.#opened) this.#checkSite();
    const backoff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter spreads out the crowd that a restart sends back.
    this.#after(atLeast + backoff * (0.5 + Math.random() / 2), () => this.#connect());
  }

  #reportLoss() {
    this.#onLink(this.#answers >= ANSWERS_WHEN_BLOCKED ? "blocked" : "lost");
  }

  async #checkSite() {
    if (this.#checking) return;
    this.#checking = true;
    const reply = await fetch(this.#healthUrl, { cache: "no-store" }).catch(() => null);
    this.#checking = false;
    if (this.#opened) return;
    this.#answers = reply?.ok ? this.#answers + 1 : 0;
    this.#reportLoss();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#version = null;
    this.#awaitingPong = false;
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }
}
