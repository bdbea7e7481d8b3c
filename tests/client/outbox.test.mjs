import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../client/table/outbox";
import { network, settle, snapshot } from "./network.mjs";

const PLAY = { move: "play", card: "2C" };
const TALK = { do: "talk", text: "Hello" };

function seated(t) {
  const net = network(t);
  const socket = net.connect();
  const refusals = [];
  const outbox = new Outbox(net.connection, (error) => refusals.push(error));
  return { ...net, socket, outbox, refusals, moves: () => socket.sent.filter(({ move }) => move) };
}

test("a move goes by the socket with the version that the player saw, once however often pressed", async (t) => {
  const { outbox, socket, moves, posts } = seated(t);
  const made = [outbox.move(PLAY), outbox.move(PLAY)];
  await settle();
  const [{ id }] = moves();
  assert.deepEqual(moves(), [{ id, version: 5, move: PLAY }]);
  socket.deliver({ id, status: 200 });
  assert.deepEqual(await Promise.all(made), [true, true]);
  assert.deepEqual(posts(), []);
});

test("a refusal is shown with its rule, or handed to the sender, and is not retried", async (t) => {
  const { outbox, socket, moves, refusals, posts } = seated(t);
  const own = [];
  for (const sending of [{}, { onRefusal: (error) => own.push(error.rule) }]) {
    const made = outbox.move(PLAY, sending);
    await settle();
    socket.deliver({ id: moves().at(-1).id, status: 422, error: { message: "No.", rule: "G4" } });
    assert.equal(await made, false);
  }
  assert.deepEqual([refusals.map(({ rule }) => rule), own, posts()], [["G4"], ["G4"], []]);
  assert.notEqual(moves()[0].id, moves()[1].id);
});

test("without a receipt the move goes by HTTP under the same id", async (t) => {
  const { outbox, moves, posts, wait } = seated(t);
  const made = outbox.move(PLAY);
  await settle();
  await wait(1500);
  assert.deepEqual(posts()[0].body, moves()[0]);
  await posts()[0].answer(snapshot(6));
  assert.equal(await made, true);
});

test("a move too long for the socket, or for another held seat, goes by HTTP", async (t) => {
  const { outbox, socket, moves, posts } = seated(t);
  socket.deliver(snapshot(6, "ariel", ["ariel", "caliban"]));
  outbox.move({ move: "recite", text: "O".repeat(2000) });
  await settle();
  await posts()[0].answer(snapshot(7, "ariel", ["ariel", "caliban"]));
  outbox.move(PLAY, { seat: "caliban" });
  await settle();
  assert.match(posts()[1].url, /moves\?seat=caliban$/);
  assert.deepEqual(moves(), []);
});

test("moves made offline are retried under one id, and keep their order", async (t) => {
  const { outbox, connection, socket, posts, wait } = seated(t);
  socket.drop();
  outbox.move(PLAY);
  outbox.move({ move: "pass" });
  await settle();
  await posts()[0].fail();
  assert.equal(connection.unsent, true);
  await wait(300);
  assert.deepEqual(
    posts().map(({ body }) => body),
    [posts()[0].body, posts()[0].body],
  );
  await posts()[1].answer(snapshot(6));
  assert.deepEqual(posts()[2].body.move, { move: "pass" });
  assert.equal(connection.unsent, false);
});

test("a call that hangs is dropped after ten seconds, and sent again", async (t) => {
  const { outbox, posts, wait } = seated(t);
  outbox.act(TALK);
  await wait(10_000);
  await wait(300);
  assert.deepEqual(
    posts().map(({ body }) => body),
    [posts()[0].body, posts()[0].body],
  );
});

test("what may have arrived keeps its id when the player tries again", async (t) => {
  const { outbox, posts, refusals, wait } = seated(t);
  const sent = outbox.act(TALK);
  await wait(90_000);
  assert.equal(await sent, false);
  outbox.act(TALK);
  await settle();
  await posts()[1].refuse(500, "fault");
  outbox.act(TALK);
  await settle();
  await posts()[2].answer(snapshot(6));
  outbox.act(TALK);
  await settle();
  const ids = posts().map(({ body }) => body.id);
  assert.deepEqual(
    ids.map((id) => id === ids[0]),
    [true, true, true, false],
  );
  assert.deepEqual(
    refusals.map(({ code }) => code),
    ["unreachable", "fault"],
  );
});
