// What every part of the stage can reach: the view, the means of moving, and the open sheet.
import { type ComponentChild, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { ExilesView, HeroView } from "../../api.gen";
import { type ApiError, useDraft } from "../../kit";
import type { AnyMove, ScreenProps } from "../../kit/game";

export interface Context extends ScreenProps<ExilesView> {
  view: ExilesView;
  /** Whether this device can move for the seat, as against watching it. */
  playing: boolean;
  /** People are talking aloud, so that writing is tucked away. */
  aloud: boolean;
  paused: boolean;
  /** Shows a sheet, or with null takes it down. */
  show(sheet: ComponentChild): void;
}

export const ScreenContext = createContext<Context | null>(null);

export const useScreen = () => useContext(ScreenContext) as Context;

/** The entry of `legal` for a move, or for the form of it that has a given field. */
export const offered = ({ position }: Context, move: string, field?: string) =>
  position.legal.find((entry) => entry.move === move && (field ? field in entry : !("as" in entry)));

export const choices = <T = string>(context: Context, move: string, field: string) =>
  (offered(context, move, field)?.[field] ?? []) as T[];

export const heroAt = (view: Pick<ExilesView, "heroes">, seat: string | null): HeroView | undefined =>
  view.heroes.find((hero) => hero.seat === seat);

export const playerAt = ({ seats }: Context, seat: string) => seats.find(({ id }) => id === seat)?.name;

/** What to call a seat: its character on stage, else its hero, else its player. */
export const displayName = (context: Context, seat: string): string =>
  context.view.stage.find((role) => role.seat === seat)?.name ??
  heroAt(context.view, seat)?.name ??
  playerAt(context, seat) ??
  "A player";

export const numeral = (act: number) => ["I", "II", "III", "IV", "V"][act - 1];

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A name under which this seat at this table keeps something unsent. */
export const ownKey = ({ live, seat }: Context, name: string) => `${live?.id ?? "exiles"}:${seat}:${name}`;

export const useSeatDraft = (name: string) => useDraft(ownKey(useScreen(), name));

/** Sends moves from a sheet, which comes down once one is made and shows the refusal otherwise. */
export function useSheetMove() {
  const { move, show } = useScreen();
  const [error, setError] = useState<ApiError>();
  const send = async (made: AnyMove) => {
    setError(undefined);
    const done = (await move?.(made, { onRefusal: setError })) ?? false;
    if (done) show(null);
    return done;
  };
  return { send, error };
}

export const LIMITS = { text: 4000, phrase: 400, name: 80 };
