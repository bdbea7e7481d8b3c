// Every game's screens, by name. A game's code is fetched only when a page needs it.
import type { GameClient, LoadGame } from "../kit/game";

const SCREENS: Record<string, () => Promise<{ default: unknown }>> = {
  gambit: () => import("./gambit"),
  exiles: () => import("./exiles"),
};

export const loadGame: LoadGame = async (name) => {
  const load = SCREENS[name];
  if (!load) throw new Error(`The client has no screens for ${name}.`);
  return (await load()).default as GameClient;
};
