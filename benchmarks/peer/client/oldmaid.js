// This site's protocol, as docs/reference.md gives it.

import WebSocket from "ws";
import { SEATS } from "./table.js";

const PING_MS = 20_000;

class Guest {
  /** @type {Map<string, string>} */
  #cookies = new Map();
  #origin;

  /** @param {string} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  get headers() {
    const cookie = [...this.#cookies].map((pair) => pair.join("=")).join("; ");
    return { cookie, origin: this.#origin };
  }

  /**
   * Sends an empty form, and returns the path that it leads to.
   * @param {string} path
   */
  async post(path) {
    await this.#request("/");
    const headers = { ...this.headers, "x-csrftoken": this.#cookies.get("csrftoken") ?? "" };
    const reply = await this.#request(path, { method: "POST", headers });
    const location = reply.headers.get("location");
    if (!location) throw new Error(`${path} answered ${reply.status}.`);
    return new URL(location, this.#origin).pathname;
  }

  /**
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async #request(path, options) {
    const reply = await fetch(this.#origin + path, { redirect: "manual", ...options });
    for (const cookie of reply.headers.getSetCookie()) {
      const [name, value] = cookie.split(";")[0].split("=");
      this.#cookies.set(name, value);
    }
    await reply.arrayBuffer();
    return reply;
  }
}

/** @type {import("./table.js").Protocol} */
export async function oldmaid(host, listener) {
  const guests = SEATS.map(() => new Guest(`http://${host}`));
  const room = await guests[0].post("/rooms/");
  for (const guest of guests.slice(1)) await guest.post(`${room}join/`);

  /** @type {WebSocket[]} */
  const sockets = [];
  /** @type {(seat: number, frame: object) => void} */
  const send = (seat, frame) => sockets[seat].send(JSON.stringify(frame));

  /** @type {(seat: number) => Promise<void>} */
  const connect = (seat) =>
    new Promise((resolve, reject) => {
      const options = { headers: guests[seat].headers, perMessageDeflate: false };
      let votedAfter = "";
      sockets[seat] = new WebSocket(`ws://${host}/ws${room}`, options)
        .on("error", reject)
        .on("close", () => listener.fault())
        .on("message", (frame) => {
          const { type, phase, match, move, turn } = JSON.parse(frame.toString());
          if (type === "error") listener.fault();
          if (type !== "state") return;
          resolve();
          if (phase === "lobby") return;
          const draw = () => send(turn, { type: "draw", match, move, index: 0 });
          listener.saw(seat, `${match}:${move}`, phase === "playing" ? draw : null);
          if (phase === "finished" && votedAfter !== match) {
            votedAfter = match;
            send(seat, { type: "rematch" });
          }
        });
      // Pages ping too, each at a time of its own.
      const ping = () => send(seat, { type: "ping" });
      setTimeout(() => setInterval(ping, PING_MS), Math.random() * PING_MS);
    });

  return { connect, start: () => send(0, { type: "start" }) };
}
