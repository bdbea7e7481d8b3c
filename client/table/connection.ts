// Keeps one table's latest snapshot, whatever the network does.
import type { Presence, Receipt, Snapshot } from "../api.gen";
import { ApiError, api, href } from "../kit/api";
import { CHANGED_HANDS } from "../kit/browser";
import { Looking } from "./looking";
import { Receipts } from "./receipts";

const HEARTBEAT = 10_000;
/** How long a ping may go unanswered before the socket is taken for dead. */
const PING_TIMEOUT = 6000;
const PING_TIMEOUT_ON_WAKING = 2500;
const LONGEST_RETRY = 5000;
const TYPING_LINGERS = 5000;
/** Characters that surely fit the 4,096 bytes of a socket message. */
const SHORT_MOVE = 1300;

/** Nobody holds this seat, so it asks for what a spectator sees, whatever seats the device has. */
export const SHARED_SCREEN = "table";

export type Status = "connecting" | "live" | "reconnecting" | "crowded" | "gone" | "locked";

export class Connection {
  snapshot: Snapshot | null = null;
  presence: Presence | null = null;
  status: Status = "connecting";
  /** Why the table could not be read, if the server said. */
  trouble: ApiError | null = null;
  /** Whether something that the player did is waiting to be sent again. */
  unsent = false;

  private socket: WebSocket | null = null;
  private readonly receipts = new Receipts();
  private readonly looking = new Looking(() => this.snapshot?.table.settings.meeting === "post");
  /** Rises whenever this device's seats change, so that replies to earlier requests are ignored. */
  private epoch = 0;
  /** False while the socket proves no seat. */
  private socketSeated = true;
  private failures = 0;
  private skew = 0;
  private typed?: number;
  private deadline?: number;
  private retry?: number;

  constructor(
    readonly id: string,
    private seat: string | null,
    private readonly changed: () => void,
  ) {}

  start(): void {
    this.open();
    setInterval(() => this.ping(PING_TIMEOUT), HEARTBEAT);
    this.looking.watch(() => this.send({ looking: this.looking.say() }));
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("pageshow", (event) => event.persisted && this.wake());
    addEventListener("focus", () => this.socketSeated || this.wake());
    addEventListener(CHANGED_HANDS, () => this.end("gone"));
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.ping(PING_TIMEOUT_ON_WAKING));
  }

  /** The parameters of this table's routes, for a seat. */
  as = (seat: string | null) => ({ path: { table_id: this.id }, query: { seat } });

  now = (): number => Date.now() / 1000 + this.skew;

  /** Connects afresh, since a socket keeps the cookie with which it was opened. */
  reopen(seat = this.seat): void {
    this.seat = seat;
    this.epoch++;
    this.open();
  }

  switchSeat = (seat: string): void => {
    if (seat === this.seat && seat === this.snapshot?.table.seat) return;
    this.seat = seat;
    if (!this.send({ seat })) this.fetch();
  };

  typing = (typing: boolean): void => {
    if (typing !== (this.typed !== undefined)) this.send({ typing });
    clearTimeout(this.typed);
    this.typed = typing ? setTimeout(() => this.typing(false), TYPING_LINGERS) : undefined;
  };

  get shared(): boolean {
    return this.seat === SHARED_SCREEN;
  }

  /** Awaits a call whose reply is a snapshot, and shows that unless something newer has come. */
  async ask(call: Promise<Snapshot | undefined>): Promise<void> {
    const epoch = this.epoch;
    const snapshot = await call;
    if (!snapshot || epoch !== this.epoch) return;
    // The player has sat down in another tab, and so has a cookie that this socket was opened without.
    if (snapshot.table.held.length > 0 && !this.socketSeated) this.open();
    this.accept(snapshot);
  }

  /** Makes a move on the socket, which is quicker. False if it must go by HTTP, whether or not it arrived. */
  async sendBySocket(body: { id: string }, seat: string | null): Promise<boolean> {
    const pingPending = this.deadline !== undefined;
    if (pingPending || seat !== this.seat || JSON.stringify(body).length > SHORT_MOVE) return false;
    if (!this.send(body)) return false;
    const receipt = await this.receipts.expect(body.id);
    if (receipt?.error) {
      const { message, code, rule } = receipt.error;
      throw new ApiError(message, receipt.status, code, rule);
    }
    if (!receipt) this.ping(PING_TIMEOUT_ON_WAKING);
    return receipt !== null;
  }

  noteUnsent(unsent: boolean): void {
    if (unsent === this.unsent) return;
    this.unsent = unsent;
    this.changed();
  }

  get interrupted(): boolean {
    return this.unsent || this.status === "reconnecting" || this.status === "crowded";
  }

  /** Checks at once that the socket is alive: a phone's often is not, after a sleep or a failed call. */
  wake(): void {
    if (this.status === "gone") return;
    if (this.socket?.readyState !== WebSocket.OPEN) {
      this.open();
      return;
    }
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.ping(PING_TIMEOUT_ON_WAKING);
    this.fetch();
  }

  private accept(snapshot: Snapshot, rewound = false): void {
    const { seat, held } = snapshot.table;
    if (!rewound && snapshot.version < (this.snapshot?.version ?? 0)) return;
    if (this.seat !== null && this.seat !== seat && held.includes(this.seat)) return;
    if (this.shared && seat !== null) return;
    this.snapshot = snapshot;
    if (seat === null && held[0] && !this.shared) this.switchSeat(held[0]);
    // Name the seat, or the server would switch to whichever held seat is waited for and show its hand.
    else if (seat !== null && seat !== this.seat) {
      this.seat = seat;
      this.send({ seat });
    }
    this.trouble = null;
    if (this.status === "locked") this.status = "connecting";
    this.changed();
  }

  private async fetch(): Promise<void> {
    const epoch = this.epoch;
    try {
      await this.ask(api.get("/api/tables/{table_id}", { ...this.as(this.seat), timeout: HEARTBEAT }));
    } catch (caught) {
      const error = caught as ApiError;
      if (epoch !== this.epoch) return;
      if (error.status === 404 && error.code !== "unknown") this.end("gone");
      else if (error.status === 403 && error.code !== "unknown") {
        this.trouble = error;
        this.end("locked");
      } else if (error.status) {
        this.trouble = error;
        this.changed();
      }
    }
  }

  private open(): void {
    this.close();
    const address = href("/api/tables/{table_id}", this.as(this.seat)).replace(/^http/, "ws");
    const socket = new WebSocket(address.replace(/\?|$/, "/live$&"));
    const [seat, known] = [this.seat, this.snapshot?.version ?? 0];
    let first = true;
    this.socket = socket;
    this.socketSeated = true;
    this.typed = undefined;
    this.deadline = setTimeout(() => this.lose(), PING_TIMEOUT);
    socket.onopen = () => {
      if (this.seat !== seat) this.send({ seat: this.seat });
      this.send({ ping: true, looking: this.looking.say() });
    };
    socket.onmessage = ({ data }) => {
      const frame: Presence | Receipt | Snapshot = JSON.parse(data);
      clearTimeout(this.deadline);
      this.deadline = undefined;
      this.failures = 0;
      this.status = "live";
      if ("now" in frame) {
        this.presence = frame;
        this.skew = frame.now - Date.now() / 1000;
      } else if ("version" in frame) {
        // After a restore from backup the server has a lower version than this page, so accept it.
        this.accept(frame, first && frame.version < known);
        this.socketSeated = frame.table.held.length > 0;
        first = false;
      } else this.receipts.receive(frame);
      this.changed();
    };
    socket.onclose = ({ code }) => {
      if (code === 4404) this.end("gone");
      else this.lose(code === 4429 ? "crowded" : code === 4403 ? this.status : "reconnecting");
    };
  }

  private send(frame: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(frame));
    return true;
  }

  private ping(timeout: number): void {
    if (this.send({ ping: true, looking: this.looking.say() }))
      this.deadline ??= setTimeout(() => this.lose(), timeout);
  }

  /** Schedules a reconnection, and fetches by HTTP meanwhile: that gives the reason, and works without sockets. */
  private lose(status: Status = "reconnecting"): void {
    this.close();
    this.status = status;
    this.presence = null;
    const wait = Math.min(300 * 2 ** this.failures++, LONGEST_RETRY);
    this.retry = setTimeout(() => this.open(), wait * (0.7 + 0.3 * Math.random()));
    this.changed();
    this.fetch();
  }

  private end(status: "gone" | "locked"): void {
    this.close();
    this.status = status;
    // A lock may be lifted.
    if (status === "locked") this.retry = setTimeout(() => this.open(), LONGEST_RETRY);
    this.changed();
  }

  private close(): void {
    clearTimeout(this.retry);
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.receipts.abandon();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
