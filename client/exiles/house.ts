// What every part of the stage can reach: the view, the means of moving, and the open sheet.
import { type ComponentChild, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { ExilesView, HeroView } from "../api.gen";
import { type ApiError, useDraft } from "../kit";
import type { AnyMove, ScreenProps } from "../kit/game";

export interface House extends ScreenProps<ExilesView> {
  view: ExilesView;
  /** Whether this device can move for the seat, as against watching it. */
  playing: boolean;
  /** People are talking aloud, so that writing is tucked away. */
  aloud: boolean;
  paused: boolean;
  /** Shows a sheet, or with null takes it down. */
  show(sheet: ComponentChild): void;
}

export const HouseContext = createContext<House | null>(null);

export const useHouse = () => useContext(HouseContext) as House;

/** The entry of `legal` for a move, or for the form of it that has a given field. */
export const offered = ({ position }: House, move: string, field?: string) =>
  position.legal.find((entry) => entry.move === move && (field ? field in entry : !("as" in entry)));

export const choices = <T = string>(house: House, move: string, field: string) =>
  (offered(house, move, field)?.[field] ?? []) as T[];

export const heroAt = (view: Pick<ExilesView, "heroes">, seat: string | null): HeroView | undefined =>
  view.heroes.find((hero) => hero.seat === seat);

export const playerAt = ({ seats }: House, seat: string) => seats.find(({ id }) => id === seat)?.name;

/** What to call a seat: its character on stage, else its hero, else its player. */
export const calling = (house: House, seat: string): string =>
  house.view.stage.find((role) => role.seat === seat)?.name ??
  heroAt(house.view, seat)?.name ??
  playerAt(house, seat) ??
  "A player";

export const numeral = (act: number) => ["I", "II", "III", "IV", "V"][act - 1];

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A name under which this seat at this table keeps something unsent. */
export const ownKey = ({ live, seat }: House, name: string) => `${live?.id ?? "exiles"}:${seat}:${name}`;

export const useWords = (name: string) => useDraft(ownKey(useHouse(), name));

/** Sends moves from a sheet, which comes down once one is made and shows the refusal otherwise. */
export function useSheetMove() {
  const { move, show } = useHouse();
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
