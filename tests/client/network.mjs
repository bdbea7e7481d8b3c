// A scripted network and clock for one Connection: the test plays the server's part.
import { Connection } from "../../client/table/connection";

export const snapshot = (version, seat = "ariel", held = seat ? [seat] : []) => ({
  version,
  table: { seat, held },
});

/** Lets every promise that can settle do so. */
export async function settle() {
  for (let round = 0; round < 5; round++) await new Promise(setImmediate);
}

export function network(t, seat = "ariel") {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  const sockets = [];
  const calls = [];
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
  globalThis.fetch = (url, { method, body, signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const answer = (json, status = 200) => {
        resolve({ ok: status < 400, status, json: async () => json });
        return settle();
      };
      const refuse = (status, code) => answer({ error: { code, message: code } }, status);
      const fail = () => {
        reject(new TypeError("The network is down."));
        return settle();
      };
      calls.push({ url, method, body: body && JSON.parse(body), answer, refuse, fail });
    });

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
    wait(milliseconds) {
      t.mock.timers.tick(milliseconds);
      return settle();
    },
  };
}
