import assert from "node:assert/strict";
import { test } from "node:test";
import { api } from "../../client/kit/api";
import { SHARED_SCREEN } from "../../client/table/connection";
import { network, settle, snapshot } from "./network.mjs";

test("the socket's address keeps the site's sub-path and names the seat", (t) => {
  const { sockets } = network(t);
  assert.equal(sockets[0].url, "ws://revels.test/games/api/tables/t1/live?seat=ariel");
});

test("a slow reply never replaces a newer snapshot", async (t) => {
  const { connection, connect, calls } = network(t);
  const socket = connect();
  connection.ask(api.get("/api/tables/{table_id}", connection.as(null)));
  socket.deliver(snapshot(7));
  await settle();
  await calls[0].answer(snapshot(6));
  assert.equal(connection.snapshot.version, 7);
});

test("only a new socket's first snapshot may go back, as after a restored backup", async (t) => {
  const { connection, connect, wait } = network(t);
  connect().drop();
  await wait(300);
  const socket = connect(snapshot(3));
  assert.equal(connection.snapshot.version, 3);
  socket.deliver(snapshot(2));
  assert.equal(connection.snapshot.version, 3);
});

test("a lost socket is reopened within five seconds, and HTTP keeps the game going", async (t) => {
  const { connection, connect, sockets, calls, wait } = network(t);
  connect().drop();
  assert.equal(connection.status, "reconnecting");
  await settle();
  await calls[0].answer(snapshot(6));
  assert.equal(connection.snapshot.version, 6);
  for (let count = 2; count < 10; count++) {
    await wait(5000);
    assert.equal(sockets.length, count);
    sockets.at(-1).drop();
  }
  await wait(3000);
  assert.equal(sockets.length, 9, "it backs off");
  await wait(2000);
  connect(snapshot(6));
  assert.equal(connection.interrupted, false);
});

test("a socket that answers no ping is taken for dead, and one that does is kept", async (t) => {
  const { connection, connect, wait } = network(t);
  const socket = connect();
  await wait(10_000);
  socket.deliver({ now: 1000 });
  assert.equal(connection.now(), 1000);
  await wait(10_000);
  assert.equal(connection.status, "live");
  await wait(6000);
  assert.equal(connection.status, "reconnecting");
});

test("coming back online reconnects at once", (t) => {
  const { connect, sockets, page } = network(t);
  connect().drop();
  page.dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
});

test("a deleted table is not asked for again", async (t) => {
  const { connection, connect, sockets, wait } = network(t);
  connect().drop(4404);
  connection.wake();
  await wait(60_000);
  assert.deepEqual([connection.status, sockets.length], ["gone", 1]);
});

test("a proxy's own 404 does not mean that the table is gone", async (t) => {
  const { connection, connect, calls } = network(t);
  connect().drop();
  await settle();
  await calls[0].answer(null, 404);
  assert.equal(connection.status, "reconnecting");
});

test("a locked table is tried again until it is unlocked", async (t) => {
  const { connection, connect, sockets, calls, wait } = network(t);
  sockets[0].drop(4403);
  await settle();
  await calls[0].refuse(403, "locked");
  assert.equal(connection.status, "locked");
  await wait(5000);
  connect();
  assert.equal(connection.status, "live");
});

test("after a switch of seat, a late snapshot does not show the former hand", (t) => {
  const { connection, connect } = network(t);
  const held = ["ariel", "caliban"];
  const socket = connect(snapshot(5, "ariel", held));
  connection.switchSeat("caliban");
  assert.deepEqual(socket.sent.at(-1), { seat: "caliban" });
  socket.deliver(snapshot(5, "caliban", held));
  socket.deliver(snapshot(6, "ariel", held));
  assert.equal(connection.snapshot.table.seat, "caliban");
});

test("a shared screen never shows a seat's view", (t) => {
  const { connection, connect } = network(t, SHARED_SCREEN);
  connect(snapshot(5, null, ["ariel"])).deliver(snapshot(6, "ariel"));
  assert.equal(connection.snapshot.table.seat, null);
});

test("a reply from before this device's seats changed is ignored", async (t) => {
  const { connection, connect, calls } = network(t);
  connect();
  connection.ask(api.get("/api/tables/{table_id}", connection.as(null)));
  connection.reopen();
  await settle();
  await calls[0].answer(snapshot(9));
  assert.equal(connection.snapshot.version, 5);
});
