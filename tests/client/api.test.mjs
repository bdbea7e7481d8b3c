import assert from "node:assert/strict";
import test from "node:test";
import { api, href } from "../../client/kit/api";
import { scriptedCalls, settle } from "./network.mjs";

/** Makes a class, ends the call as `end` says, and gives the key that it was sent with. */
async function keyOf(title, end) {
  const calls = scriptedCalls();
  api.post("/api/classes", { body: { title } }).catch(() => {});
  await settle();
  await end(calls[0]);
  return calls[0].headers.get("Idempotency-Key");
}

test("a request keeps its key until it is answered, and the next has a new one", async () => {
  const first = await keyOf("9B", (call) => call.fail());
  assert.match(first, /^[0-9a-f]{32,}$/);
  assert.equal(await keyOf("9B", (call) => call.answer(null, 504)), first);
  assert.equal(await keyOf("9B", (call) => call.refuse(429, "too_fast")), first);
  assert.equal(await keyOf("9B", (call) => call.answer({}, 201)), first);
  assert.notEqual(await keyOf("9B", (call) => call.answer({}, 201)), first);
});

test("a request that was changed has a new key", async () => {
  assert.notEqual(await keyOf("9C", (call) => call.fail()), await keyOf("9D", (call) => call.fail()));
});

test("parameters are escaped, and stay below the site's root", () => {
  const address = href("/api/tables/{table_id}", { path: { table_id: "../x?" }, query: { seat: "a&b" } });
  assert.equal(address, "http://revels.test/games/api/tables/..%2Fx%3F?seat=a%26b");
});
