// Sends moves and actions so that each applies once, however it is clicked and whatever is lost on the way.
import type { Action, ActionRequest, MoveRequest } from "../api.gen";
import { type ApiError, api } from "../kit/api";
import { newId } from "../kit/browser";
import type { Sending } from "../kit/game";
import type { AnyMove, Sent } from "../kit/move-types";
import type { Connection } from "./connection";

const ATTEMPT = 10_000;
const GIVE_UP = 90_000;

type Sendable = Omit<MoveRequest, "id"> | Omit<ActionRequest, "id">;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Outbox {
  private readonly inFlight = new Map<string, Promise<boolean>>();
  /** Ids of what may or may not have arrived, to use again if the player tries again. */
  private readonly unsettled = new Map<string, string>();
  /** Moves go one at a time, so that those made while offline keep their order. */
  private lastMove: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    /** Shows a refusal that the sender does not handle itself. */
    private readonly showRefusal: (error: ApiError) => void,
  ) {}

  move = (move: Sent<AnyMove>, sending: Sending = {}): Promise<boolean> => {
    const seat = sending.seat ?? move.seat;
    const { snapshot } = this.connection;
    const mover = seat !== undefined && snapshot?.table.held.includes(seat) ? seat : snapshot?.table.seat;
    return this.send(mover ?? null, { move }, sending, snapshot?.version);
  };

  act = (action: Action, sending: Sending = {}): Promise<boolean> =>
    this.send(sending.seat ?? this.connection.snapshot?.table.seat ?? null, { action }, sending);

  private send(
    seat: string | null,
    body: Sendable,
    { onRefusal = this.showRefusal }: Sending,
    version?: number,
  ) {
    const key = JSON.stringify([seat, body]);
    const same = this.inFlight.get(key);
    if (same) return same;
    const id = this.unsettled.get(key) ?? newId();
    this.unsettled.delete(key);
    const deliver = () => this.deliver(seat, { id, version, ...body });
    const delivery = "move" in body ? this.lastMove.then(deliver) : deliver();
    if ("move" in body) this.lastMove = delivery;
    const flight = delivery.then((error) => {
      this.inFlight.delete(key);
      if (!error) return true;
      if (error.status === 0 || error.status >= 500) this.unsettled.set(key, id);
      onRefusal(error);
      return false;
    });
    this.inFlight.set(key, flight);
    return flight;
  }

  private async deliver(seat: string | null, body: Sendable & { id: string }): Promise<ApiError | null> {
    const end = Date.now() + GIVE_UP;
    for (let wait = 300; ; wait = Math.min(wait * 2, 3000)) {
      try {
        const made = "move" in body && (await this.connection.sendBySocket(body, seat));
        const call = { ...this.connection.as(seat), timeout: ATTEMPT };
        if (!made) {
          await this.connection.ask(
            "move" in body
              ? api.post("/api/tables/{table_id}/moves", { ...call, body })
              : api.post("/api/tables/{table_id}/actions", { ...call, body }),
          );
        }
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
