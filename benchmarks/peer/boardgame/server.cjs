// Usage: node server.cjs PORT STORE, where STORE is a folder or a postgres:// address.
// This folder is CommonJS because Node cannot import boardgame.io's entry points as modules.

const { FlatFile, Server } = require("boardgame.io/server");
const game = require("./game.cjs");

/** @param {string} store */
function open(store) {
  if (!store.startsWith("postgres://")) return new FlatFile({ dir: store, logging: false });
  const { PostgresStore } = require("bgio-postgres");
  return new PostgresStore(store, { logging: false });
}

const [port, store] = process.argv.slice(2);
// boardgame.io has no option for the host, but hands `port` to Node's listen() as it is.
const loopback = { host: "127.0.0.1", port: Number(port), backlog: 1024 };
Server({ games: [game], db: open(store), origins: [false] }).run({ port: loopback });
