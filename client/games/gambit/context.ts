// What every part of the screen can reach: the view, the legal moves and the way to make one.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GambitMove, GambitView } from "../../api.gen";
import type { Live, SendMove } from "../../kit/game";
import type { LegalMove, Move } from "./move-types";

export interface Context {
  view: GambitView;
  legal: LegalMove[];
  /** Absent where the game can only be looked at. */
  move?: SendMove<GambitMove>;
  live?: Live;
  /** A card or a trade to point out. */
  suggest?: Move | null;
}

export const ScreenContext = createContext<Context | null>(null);

export const useScreen = () => useContext(ScreenContext) as Context;
