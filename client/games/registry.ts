// Every game, by name. A game's code is fetched only when a page needs it.
import { useEffect, useState } from "preact/hooks";
import type { GameClient } from "../kit/game";

export interface GameFacts {
  title: string;
  tagline: string;
  /** Fixed seats, which bots can fill. Without any, each player brings a seat. */
  characters: string[];
  fewest: number;
  most: number;
  /** Whether a seat's view is hidden from the others. */
  secret: boolean;
  load(): Promise<{ default: unknown }>;
}

const GAMES: Record<string, GameFacts> = {
  gambit: {
    title: "Miranda’s Gambit",
    tagline: "Tricks, trades and lines from The Tempest, for four.",
    characters: ["prospero", "miranda", "ariel", "caliban"],
    fewest: 1,
    most: 4,
    secret: true,
    load: () => import("./gambit"),
  },
  exiles: {
    title: "Exiles",
    tagline: "A play of your own in five acts, for three to six.",
    characters: [],
    fewest: 3,
    most: 6,
    secret: false,
    load: () => import("./exiles"),
  },
};

export const GAME_NAMES = Object.keys(GAMES);

export const factsOf = (game: string): GameFacts => GAMES[game] as GameFacts;

export const isCharacter = (seat: string): boolean =>
  Object.values(GAMES).some(({ characters }) => characters.includes(seat));

/** A game's screens once they have arrived. `failed` means that only a reload can fetch them. */
export function useGame(game: string | undefined): { client?: GameClient; failed?: boolean } {
  const [loaded, setLoaded] = useState<{ game?: string; client?: GameClient; failed?: boolean }>({});
  useEffect(() => {
    if (!game) return;
    let wanted = true;
    factsOf(game)
      .load()
      .then(
        (module) => wanted && setLoaded({ game, client: module.default as GameClient }),
        () => wanted && setLoaded({ game, failed: true }),
      );
    return () => {
      wanted = false;
    };
  }, [game]);
  return loaded.game === game ? loaded : {};
}
