import { flush, newPage } from "./support/page.js";

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { Connection } from "../../static/js/table/connection.js";

let sockets, frames, links, siteIsUp, connection;

globalThis.fetch = async () => ({ ok: siteIsUp });
globalThis.WebSocket = class {
  static OPEN = 1;
  sent = [];

  constructor() {
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text).type);
  }

  close() {
    this.readyState = 3;
  }
};

const deliver = (frame) => sockets.at(-1).onmessage({ data: JSON.stringify({ now: 0, ...frame }) });

function open(version = 5) {
  sockets.at(-1).readyState = WebSocket.OPEN;
  sockets.at(-1).onopen();
  deliver({ type: "state", version });
}

/** Closes the socket, and returns how many milliseconds pass until the next attempt. */
async function fail(code = 1006) {
  const before = sockets.length;
  sockets.at(-1).onclose({ code });
  await flush();
  for (let waited = 1; waited <= 60_000; waited++) {
    mock.timers.tick(1);
    if (sockets.length > before) return waited;
  }
  return Infinity;
}

async function failTimes(count) {
  const waits = [];
  while (waits.length < count) waits.push(await fail());
  return waits;
}

beforeEach(() => {
  newPage();
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(Math, "random", () => 1);
  [sockets, frames, links, siteIsUp] = [[], [], [], false];
  const onFrame = (frame) => frames.push(frame.version ?? frame.type);
  connection = new Connection("ws://oldmaid.test/", "/healthz", onFrame, (it) => links.push(it));
  connection.start();
});

afterEach(() => mock.reset());

test("the wait doubles up to four seconds, and starts again after a state", async () => {
  assert.deepEqual(await failTimes(6), [300, 600, 1200, 2400, 4000, 4000]);
  open();
  assert.equal(await fail(), 300);
});

test("chance shortens a wait by up to half", async () => {
  Math.random.mock.mockImplementation(() => 0);
  assert.deepEqual(await failTimes(2), [150, 300]);
});

test("a throttled socket waits ten seconds more", async () => {
  assert.equal(await fail(4429), 10_300);
});

for (const code of [4001, 4404, 4410]) {
  test(`code ${code} ends it, with no other attempt`, async () => {
    open();
    assert.equal(await fail(code), Infinity);
    assert.deepEqual(links, ["live", "ended"]);
  });
}

test("the network is blamed once the site has answered twice and no socket opens", async () => {
  siteIsUp = true;
  await fail();
  assert.equal(links.at(-1), "lost");
  await fail();
  assert.equal(links.at(-1), "blocked");
  open();
  await fail();
  assert.deepEqual(links.slice(-2), ["live", "lost"]);
});

test("the network is not blamed while the site is unwell", async () => {
  await failTimes(5);
  assert.deepEqual(new Set(links), new Set(["lost"]));
});

test("a socket that does not open in ten seconds is given up", () => {
  mock.timers.tick(9999);
  assert.deepEqual(links, []);
  mock.timers.tick(1);
  assert.deepEqual([links, sockets[0].readyState], [["lost"], 3]);
});

/** Leaves the socket unanswered, and returns for how many seconds it is kept. */
function ignore() {
  const [socket, before] = [sockets.at(-1), sockets.length];
  let seconds = 0;
  for (; socket.readyState !== 3; seconds++) mock.timers.tick(1000);
  while (sockets.length === before) mock.timers.tick(100);
  return seconds;
}

test("each unanswered attempt waits twice as long as the last, until a state comes", async () => {
  assert.deepEqual(Array.from({ length: 4 }, ignore), [10, 20, 40, 40]);
  open();
  await fail();
  assert.equal(ignore(), 10);
});

test("a phone that finds a network does not wait out a long attempt made without one", () => {
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 1);
  ignore();
  dispatchEvent(new Event("online"));
  assert.deepEqual([sockets.length, sockets[1].readyState], [3, 3]);
});

test("a quiet socket is pinged, kept if it answers and replaced if not", () => {
  open();
  mock.timers.tick(5000);
  deliver({ type: "pong", version: 5 });
  mock.timers.tick(5000);
  assert.deepEqual([sockets[0].sent, links], [["ping", "ping"], ["live"]]);
  mock.timers.tick(4000);
  mock.timers.tick(300);
  assert.deepEqual([sockets.length, links], [2, ["live", "lost"]]);
});

test("a pong that shows a lost state asks for it", () => {
  open(5);
  deliver({ type: "pong", version: 6 });
  assert.deepEqual(sockets[0].sent, ["sync"]);
});

test("an older state is dropped, unless a new socket brings it, as after a restore", async () => {
  open(5);
  for (const version of [4, 5, 6]) deliver({ type: "state", version });
  deliver({ type: "error" });
  await fail();
  open(2);
  assert.deepEqual(frames, [5, 5, 6, "error", 2]);
});

test("a phone that wakes pings once, or connects at once if it has no socket", () => {
  open();
  document.dispatchEvent(new Event("visibilitychange"));
  dispatchEvent(new Event("online"));
  assert.deepEqual(sockets[0].sent, ["ping"]);
  sockets[0].onclose({ code: 1006 });
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
});

test("sending says whether there was a socket to take the frame", () => {
  assert.equal(connection.send({ type: "back" }), false);
  open();
  assert.equal(connection.send({ type: "back" }), true);
  dispatchEvent(new Event("pagehide"));
  assert.equal(connection.send({ type: "back" }), false);
  assert.deepEqual(sockets[0].sent, ["back"]);
});
