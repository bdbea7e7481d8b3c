import type { You } from "../api.gen";
import { allGames, api, capitalised, store, stored, useLoad } from "../kit";
import type { SeatView } from "../kit/game";

export const LONGEST_NAME = 60;

const isCharacter = (seat: string) => allGames().some(({ characters }) => characters.includes(seat));

/** The character that a seat plays: one that its player made, or the one that a fixed seat is named for. */
export const partOf = (seat: SeatView): string | undefined =>
  seat.part ?? (isCharacter(seat.id) ? capitalised(seat.id) : undefined);

export const nameOf = (seat: SeatView): string => seat.name ?? partOf(seat) ?? "An empty seat";

/** Release 0.1 kept the name in script storage. */
export const nameOfPlayer = (you?: You): string => you?.name ?? stored("name", "");

/** The name that this player last sat down under, on any device, so that it is asked for once. */
export const ownName = (): Promise<string> => api.get("/api/you").then(nameOfPlayer);

/** As `ownName`, and empty until it is known. */
export const useOwnName = (): string => nameOfPlayer(useLoad("/api/you").data);

export async function keepName(name: string): Promise<void> {
  await api.put("/api/you/name", { body: { name } });
  store("name", undefined);
}

/** For someone who plays bots alone, and so has not been asked. */
export const NAMELESS = "Guest";
