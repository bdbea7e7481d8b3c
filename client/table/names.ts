import { capitalised, store, stored } from "../kit";
import type { SeatView } from "../kit/game";

export const LONGEST_NAME = 60;

/** A fixed seat is named for its character. An id that the server made up is no name for anything. */
export const partOf = (seat: SeatView): string | undefined =>
  seat.part ?? (/^s[0-9a-f]{6}$/.test(seat.id) ? undefined : capitalised(seat.id));

export const nameOf = (seat: SeatView): string => seat.name ?? partOf(seat) ?? "An empty seat";

/** The name last used in this browser, to save typing it at every table. */
export const ownName = (): string => stored("name", "");

export const keepName = (name: string): void => store("name", name);

/** For someone who plays bots alone, and so has not been asked. */
export const NAMELESS = "Guest";
