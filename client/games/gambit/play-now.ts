import { stored, useStored } from "../../kit";
import type { Json } from "../../kit/game";
import { openTable } from "../../table/create";
import { NAMELESS, ownName } from "../../table/names";
import type { Seat } from "./names";
import { guessesAlong } from "./preferences";

const CHARACTER = "gambit:character";

/** Whom Play now seats this browser's owner as. */
export const useCharacter = () => useStored<Seat>(CHARACTER, "ariel");

/** Starts a game against three bots. `table` says how it is dealt and played. */
export const playAlone = async (seat: Seat, table: Json): Promise<void> =>
  openTable({ game: "gambit", ...table }, { name: (await ownName()) || NAMELESS, seat, start: true });

/** The game as printed, with lines to pick from, on a deal picked for the character. */
export function playNow(): Promise<void> {
  const seat = stored<Seat>(CHARACTER, "ariel");
  return playAlone(seat, {
    pick: seat,
    options: { recitation: "prompted" },
    aids: { guessing: guessesAlong() },
  });
}
