// What a game fills in to be played in the browser, and what the table gives it.
import type { ComponentType } from "preact";
import type { Action, Presence, SeatView, Settings, TableView } from "../api.gen";
import type { ApiError } from "./api";
import type { AnyMove, Legal, Sent } from "./move-types";

export type { Presence, SeatView, TableView };

export type Json = Record<string, unknown>;

export interface Position<View, Move extends AnyMove> {
  over: boolean;
  winners: string[];
  legal: Legal<Move>[];
  view: View;
}

export interface Sending {
  /** Another seat that this device holds. */
  seat?: string;
  /** Takes a refusal, which would otherwise be shown as a toast. */
  onRefusal?: (error: ApiError) => void;
}

/** Resolves to whether the move was made. */
export type SendMove<Move extends AnyMove = AnyMove> = (
  move: Sent<Move>,
  sending?: Sending,
) => Promise<boolean>;

export interface Live {
  id: string;
  table: TableView;
  version: number;
  presence: Presence | null;
  connected: boolean;
  act(action: Action, sending?: Sending): Promise<boolean>;
  switchSeat(seat: string): void;
  typing(typing: boolean): void;
  /** The server's clock, in seconds. */
  now(): number;
  /** The parameters of this table's routes: `api.get("/api/tables/{table_id}/scores", live.at)`. */
  at: { path: { table_id: string } };
  /** The same, for a route that also takes the seat. */
  asSeat: { path: { table_id: string }; query: { seat: string | null } };
}

export interface OpenRecord {
  /** The table that it was read from, if any. */
  table?: string;
  text: string;
  step: number;
  steps: number;
  goTo(step: number): void;
}

export interface ScreenProps<View, Move extends AnyMove> {
  position: Position<View, Move>;
  /** Whose view this is; null for a spectator. */
  seat: string | null;
  seats: SeatView[];
  /** Absent where the game can only be looked at. */
  move?: SendMove<Move>;
  live?: Live;
  record?: OpenRecord;
}

export interface OptionsProps {
  options: Json;
  aids: Json;
  /** Absent until there is a table. */
  seats?: SeatView[];
  disabled?: boolean;
  /** A teacher has chosen all but who gets a handicap. */
  planned?: boolean;
  /** Takes only the keys that changed. */
  onChange(change: { options?: Json; aids?: Json }): void;
}

export interface ClassAidsProps {
  aids: Json;
  /** Takes only the keys that changed. */
  onChange(change: Json): void;
}

export interface GameClient<View = unknown, Move extends AnyMove = AnyMove> {
  Screen: ComponentType<ScreenProps<View, Move>>;
  OptionsForm: ComponentType<OptionsProps>;
  /** What a new table's form starts from. */
  defaults: { options: Json; aids: Json };
  /** Whether a new table's deal can be set by a code, or picked for a lone player. */
  deals?: boolean;
  /** What a teacher's form changes in that, for a class that has studied the play up to this act. */
  classDefaults?(lastAct: number): { options: Json; aids: Json };
  /** The table settings that mean something in this game. "post" is `meeting`, where nobody writes. */
  settings: (keyof Settings | "post")[];
  LobbyExtra?: ComponentType<{ live: Live }>;
  SeatNote?: ComponentType<{ seat: string }>;
  /** The aids that a teacher may change for every table while a class plays. */
  ClassAids?: ComponentType<ClassAidsProps>;
  /** Milliseconds for which a record that is playing rests on this view. */
  dwell?(view: View): number;
}

/** Fetches a game's screens. Pages hand this to the table, which therefore imports no game. */
export type LoadGame = (name: string) => Promise<GameClient>;
