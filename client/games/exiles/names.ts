// Names for seats, heroes and acts, as the screen says them.
import type { ExilesView, HeroView } from "../../api.gen";
import type { Context } from "./context";

export const heroAt = (view: Pick<ExilesView, "heroes">, seat: string | null): HeroView | undefined =>
  view.heroes.find((hero) => hero.seat === seat);

/** Who plays a seat or, once the play is over or the seat is empty, who played it. */
export function playerAt({ seats, view }: Context, seat: string): string | undefined {
  const { name, played_by } = seats.find(({ id }) => id === seat) ?? {};
  return (view.phase !== "over" && name) || played_by?.join(" and ") || undefined;
}

/** What to call a seat: its character on stage, else its hero, else its player. */
export const displayName = (context: Context, seat: string): string =>
  context.view.stage.find((role) => role.seat === seat)?.name ??
  heroAt(context.view, seat)?.name ??
  playerAt(context, seat) ??
  "A player";

export const numeral = (act: number) => ["I", "II", "III", "IV", "V"][act - 1];
