// What the server says about each game. It comes with every page, so it needs no request.
import type { GameFacts } from "../api.gen";

let games: GameFacts[] | undefined;

export function allGames(): GameFacts[] {
  games ??= JSON.parse(document.getElementById("main")?.dataset.games ?? "[]") as GameFacts[];
  return games;
}

export const factsOf = (game: string) => allGames().find(({ name }) => name === game) as GameFacts;
