// The game's moves, typed from the server's own description of them.
import type { GambitMove } from "../../api.gen";
import { type Legal, legalMoves, type Sent } from "../../kit/move-types";

export type Move = Sent<GambitMove>;
export type LegalMove = Legal<GambitMove>;

export const { entries, choices, offered } = legalMoves<GambitMove>();

/** The cards that a move plays or trades. */
export const cardsOf = (move?: Move | null): string[] =>
  move?.move === "play" ? [move.card] : move?.move === "trade" ? [move.give, move.take] : [];
