import { allGames, capitalised, store, stored } from "../kit";
import type { SeatView } from "../kit/game";

export const LONGEST_NAME = 60;

const isCharacter = (seat: string) => allGames().some(({ characters }) => characters.includes(seat));

/** The character that a seat plays: one that its player made, or the one that a fixed seat is named for. */
export const partOf = (seat: SeatView): string | undefined =>
  seat.part ?? (isCharacter(seat.id) ? capitalised(seat.id) : undefined);

export const nameOf = (seat: SeatView): string => seat.name ?? partOf(seat) ?? "An empty seat";

/** The name last used in this browser, to save typing it at every table. */
export const ownName = (): string => stored("name", "");

export const keepName = (name: string): void => store("name", name);

/** For someone who plays bots alone, and so has not been asked. */
export const NAMELESS = "Guest";
