import { openTable } from "../../table/create";
import { NAMELESS, ownName } from "../../table/names";

/** The game as printed, with lines to pick from, as Ariel against three bots. */
export const playNow = async (): Promise<void> =>
  openTable(
    { game: "gambit", options: { recitation: "prompted" } },
    { name: (await ownName()) || NAMELESS, seat: "ariel", start: true },
  );
