// What a game fills in to be played in the browser, and what the table gives it.
import type { ComponentType } from "preact";
import type { Presence, SeatView, TableView } from "../api.gen";
import type { ApiError } from "./api";

export type { Presence, SeatView, TableView };

export type Json = Record<string, unknown>;

/** An entry of `legal`, or a move to send. */
export type AnyMove = { move: string } & Json;

export interface Position<View> {
  over: boolean;
  winners: string[];
  legal: AnyMove[];
  view: View;
}

export interface Sending {
  /** Another seat that this device holds. */
  seat?: string;
  /** Takes a refusal, which would otherwise be shown as a toast. */
  onRefusal?: (error: ApiError) => void;
}

/** Resolves to whether the move was made. */
export type SendMove = (move: AnyMove, sending?: Sending) => Promise<boolean>;

export interface Live {
  id: string;
  table: TableView;
  version: number;
  presence: Presence | null;
  connected: boolean;
  act(action: { do: string } & Json, sending?: Sending): Promise<boolean>;
  switchSeat(seat: string): void;
  typing(typing: boolean): void;
  /** The server's clock, in seconds. */
  now(): number;
  /** A route of this table, as this seat. */
  path(route: string): string;
}

export interface OpenRecord {
  text: string;
  step: number;
  steps: number;
  goTo(step: number): void;
}

export interface ScreenProps<View> {
  position: Position<View>;
  /** Whose view this is; null for a spectator. */
  seat: string | null;
  seats: SeatView[];
  /** Absent where the game can only be looked at. */
  move?: SendMove;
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

export interface GameClient<View = unknown> {
  Screen: ComponentType<ScreenProps<View>>;
  OptionsForm: ComponentType<OptionsProps>;
  /** What a new table's form starts from. */
  defaults: { options: Json; aids: Json };
  LobbyExtra?: ComponentType<{ live: Live }>;
  SeatNote?: ComponentType<{ seat: string }>;
  /** Milliseconds for which a record that is playing rests on this view. */
  dwell?(view: View): number;
}
