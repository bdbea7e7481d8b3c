// The game's moves, typed from the server's own description of them.
import type { ExilesMove } from "../../api.gen";
import { type Legal, legalMoves, type Sent } from "../../kit/move-types";

export type Move = Sent<ExilesMove>;
export type LegalMove = Legal<ExilesMove>;

export const { entries, choices, offered } = legalMoves<ExilesMove>();
