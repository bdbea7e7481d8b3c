// A scripted network and clock for one Connection: the test plays the server's part.
import { Connection } from "../../client/table/connection";

export const snapshot = (version, seat = "ariel", held = seat ? [seat] : []) => ({
  version,
  table: { seat, held, settings: { meeting: "live" } },
});

/** Lets every promise that can settle do so. */
export async function settle() {
  for (let round = 0; round < 5; round++) await new Promise(setImmediate);
}

/** Every call that is made from now on, each of which waits for the test to answer it. */
export function scriptedCalls() {
  const calls = [];
  globalThis.fetch = async (request) => {
    const { url, method, headers, signal } = request;
    const text = await request.text();
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const answer = (json, status = 200) => {
        resolve(Response.json(json, { status }));
        return settle();
      };
      const refuse = (status, code) => answer({ error: { code, message: code } }, status);
      const fail = () => {
        reject(new TypeError("The network is down."));
        return settle();
      };
      calls.push({ url, method, headers, request, body: text && JSON.parse(text), answer, refuse, fail });
    });
  };
  return calls;
}

export function network(t, seat = "ariel") {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  const sockets = [];
  const calls = scriptedCalls();
  const page = new EventTarget();
  globalThis.document = new EventTarget();
  globalThis.addEventListener = page.addEventListener.bind(page);
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor(url) {
      this.url = url;
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
    }
    accept() {
      this.readyState = 1;
      this.onopen();
    }
    deliver(frame) {
      this.onmessage({ data: JSON.stringify(frame) });
    }
    drop(code = 1006) {
      this.readyState = 3;
      this.onclose({ code });
    }
  };
  const connection = new Connection("t1", seat, () => {});
  connection.start();
  return {
    connection,
    sockets,
    calls,
    page,
    posts: () => calls.filter(({ method }) => method === "POST"),
    /** Opens the latest socket, and sends it a first snapshot. */
    connect(first = snapshot(5, seat)) {
      const socket = sockets.at(-1);
      socket.accept();
      socket.deliver(first);
      return socket;
    },
    async wait(milliseconds) {
      await settle();
      t.mock.timers.tick(milliseconds);
      return settle();
    },
  };
}
