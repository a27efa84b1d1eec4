// boardgame.io's protocol: its lobby's HTTP, and Socket.IO's packets over a bare WebSocket.

import WebSocket from "ws";
import { SEATS } from "./table.js";

const OPEN = "0";
const PING = "2";
const PONG = "3";
const CONNECT = "40/old-maid,";
const EVENT = "42/old-maid,";

/**
 * @param {string} url
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(url, body) {
  const headers = { "content-type": "application/json" };
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** @type {import("./table.js").Protocol} */
export async function boardgame(host, listener) {
  const lobby = `http://${host}/games/old-maid`;
  const { matchID } = await post(`${lobby}/create`, { numPlayers: SEATS.length });
  /** @type {string[]} */
  const keys = [];
  for (const playerID of SEATS.map(String)) {
    const joined = await post(`${lobby}/${matchID}/join`, { playerID, playerName: playerID });
    keys.push(joined.playerCredentials);
  }

  /** @type {WebSocket[]} */
  const sockets = [];
  /** @type {(seat: number, ...event: unknown[]) => void} */
  const emit = (seat, ...event) => sockets[seat].send(EVENT + JSON.stringify(event));

  /** @param {{ _stateID: number, ctx: { currentPlayer: string } }} state */
  function draw({ _stateID, ctx: { currentPlayer: playerID } }) {
    const seat = Number(playerID);
    const payload = { type: "draw", args: [0], playerID, credentials: keys[seat] };
    emit(seat, "update", { type: "MAKE_MOVE", payload }, _stateID, matchID, playerID);
  }

  /** @type {(seat: number) => Promise<void>} */
  const connect = (seat) =>
    new Promise((resolve, reject) => {
      const address = `ws://${host}/socket.io/?EIO=4&transport=websocket`;
      sockets[seat] = new WebSocket(address, { perMessageDeflate: false })
        .on("error", reject)
        .on("close", () => listener.fault())
        .on("message", (frame) => {
          const packet = frame.toString();
          if (packet === PING) return sockets[seat].send(PONG);
          if (packet.startsWith(OPEN)) return sockets[seat].send(CONNECT);
          if (packet.startsWith(CONNECT)) {
            return emit(seat, "sync", matchID, String(seat), keys[seat], SEATS.length);
          }
          const [event, , body] = JSON.parse(packet.slice(EVENT.length));
          if (event !== "sync" && event !== "update") return;
          const state = event === "sync" ? body.state : body;
          resolve();
          listener.saw(seat, String(state._stateID), () => draw(state));
        });
    });

  // Its match is dealt when it is created.
  return { connect, start() {} };
}
