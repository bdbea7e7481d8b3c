// What every part of the screen can reach: the view, the legal moves, the way to make one, and the open sheet.
import { type ComponentChild, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { ExilesMove, ExilesView } from "../../api.gen";
import { type ApiError, useDraft } from "../../kit";
import type { ScreenProps } from "../../kit/game";
import type { LegalMove, Move } from "./move-types";

export interface Context extends ScreenProps<ExilesView, ExilesMove> {
  view: ExilesView;
  legal: LegalMove[];
  /** Whether this device can move for the seat, as against watching it. */
  playing: boolean;
  /** People are talking aloud, so the text fields start hidden. */
  aloud: boolean;
  paused: boolean;
  /** One person has the table, so nothing needs a vote and the bots wait for them. */
  alone: boolean;
  /** Opens a sheet, or with null closes it. */
  show(sheet: ComponentChild): void;
}

export const ScreenContext = createContext<Context | null>(null);

export const useScreen = () => useContext(ScreenContext) as Context;

/** The storage key of one of this seat's drafts at this table. */
export const ownKey = ({ live, seat }: Context, name: string) => `${live?.id ?? "exiles"}:${seat}:${name}`;

export const useSeatDraft = (name: string) => useDraft(ownKey(useScreen(), name));

/** Sends moves from a sheet, which closes once one is made and shows the refusal otherwise. */
export function useSheetMove() {
  const { move, show } = useScreen();
  const [error, setError] = useState<ApiError>();
  const send = async (made: Move) => {
    setError(undefined);
    const done = (await move?.(made, { onRefusal: setError })) ?? false;
    if (done) show(null);
    return done;
  };
  return { send, error };
}

/** One person is playing with bots, which wait for them. */
export const leadsBots = ({ alone, playing, seats }: Context) =>
  alone && playing && seats.some(({ bot }) => bot);

/** The label of a button whose move the table must agree to. */
export const useDeciding = (plainly: string) => (useScreen().alone ? plainly : "Put it to the table");

export const LIMITS = { text: 4000, phrase: 400, name: 80 };
