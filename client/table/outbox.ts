// Sends moves and actions so that each applies once, however it is clicked and whatever is lost on the way.
import { type ApiError, newId, toast } from "../kit";
import type { Json, Sending } from "../kit/game";
import type { Connection } from "./connection";

const ATTEMPT = 10_000;
const GIVE_UP = 90_000;

type Route = "moves" | "actions";

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Outbox {
  private readonly flying = new Map<string, Promise<boolean>>();
  /** Ids of what may or may not have arrived, to use again if the player tries again. */
  private readonly unsettled = new Map<string, string>();
  /** Moves go one at a time, so that those made while the line is down keep their order. */
  private lastMove: Promise<unknown> = Promise.resolve();
  private spent = false;
  private echo = false;

  constructor(private readonly connection: Connection) {
    // The second half of a double click, or a held key, must not answer whatever is asked next.
    const hear = (repeated: boolean) => {
      this.spent &&= repeated;
      this.echo = this.spent;
      setTimeout(() => {
        this.echo = false;
      });
    };
    addEventListener("click", (event) => event.detail > 0 && hear(event.detail > 1), true);
    addEventListener("keydown", (event) => hear(event.repeat), true);
  }

  move = (move: Json, sending: Sending = {}): Promise<boolean> => {
    const seat = sending.seat ?? (move.seat as string | undefined);
    const { snapshot } = this.connection;
    const mover = seat !== undefined && snapshot?.table.held.includes(seat) ? seat : snapshot?.table.seat;
    return this.send("moves", mover ?? null, { move }, sending, snapshot?.version);
  };

  act = (action: Json, sending: Sending = {}): Promise<boolean> =>
    this.send("actions", sending.seat ?? this.connection.snapshot?.table.seat ?? null, { action }, sending);

  private send(
    route: Route,
    seat: string | null,
    body: Json,
    { onRefusal = toast }: Sending,
    version?: number,
  ) {
    const key = JSON.stringify([seat, body]);
    const same = this.flying.get(key);
    if (same || this.echo) return same ?? Promise.resolve(false);
    this.spent = true;
    const id = this.unsettled.get(key) ?? newId();
    this.unsettled.delete(key);
    const deliver = () => this.deliver(route, seat, { id, version, ...body });
    const delivery = route === "moves" ? this.lastMove.then(deliver) : deliver();
    if (route === "moves") this.lastMove = delivery;
    const flight = delivery.then((error) => {
      this.flying.delete(key);
      if (!error) return true;
      if (error.status === 0 || error.status >= 500) this.unsettled.set(key, id);
      onRefusal(error);
      return false;
    });
    this.flying.set(key, flight);
    return flight;
  }

  private async deliver(
    route: Route,
    seat: string | null,
    body: Json & { id: string },
  ): Promise<ApiError | null> {
    const end = Date.now() + GIVE_UP;
    for (let wait = 300; ; wait = Math.min(wait * 2, 3000)) {
      try {
        const made = route === "moves" && (await this.connection.sendBySocket(body, seat));
        if (!made)
          await this.connection.ask(this.connection.path(route, seat), body, AbortSignal.timeout(ATTEMPT));
        this.connection.noteUnsent(false);
        return null;
      } catch (caught) {
        const error = caught as ApiError;
        if ([0, 401, 404, 409].includes(error.status)) this.connection.wake();
        const again = error.status === 0 && Date.now() < end;
        this.connection.noteUnsent(again);
        if (!again) return error;
        await pause(wait);
      }
    }
  }
}
