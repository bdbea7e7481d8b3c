// Where the learner is lives in the address, so that Back and a reload both work.
import type { CardView } from "../../api.gen";
import { url } from "../../kit";
import { type Part, partInAddress } from "../lines";

export type Kind = CardView["kind"];

const LIMITS = ["scene", "speaker", "first", "last"] as const;
export const ASKS = ["all", "meaning", "next", "line"] as const;

/** The lines that meet every limit given. */
export type Selection = Partial<Record<(typeof LIMITS)[number], string>> & {
  /** Whether the passages of sexual violence and coarse abuse are asked about too. */
  sensitive?: boolean;
};
export type Ask = (typeof ASKS)[number];

/** Either a character's lines for a game, or a selection from the play. */
export interface Spot {
  part?: Part;
  drill?: Kind | "all";
  selection?: Selection;
  ask?: Ask;
}

export interface Placed {
  spot: Spot;
  visit: (spot: Spot) => void;
}

export const isDrill = (spot: Spot): boolean => !!(spot.drill ?? spot.ask);

/** The fields that have a value, as a query. */
export const queryOf = (fields: Record<string, string | boolean | undefined>): string =>
  String(
    new URLSearchParams(
      Object.entries(fields).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
    ),
  );

export function spotInAddress(): Spot {
  const terms = new URLSearchParams(location.search);
  if (terms.has("passage") || LIMITS.some((limit) => terms.has(limit))) {
    const selection = Object.fromEntries(LIMITS.map((limit) => [limit, terms.get(limit) ?? undefined]));
    const sensitive = terms.get("sensitive") === "true" || undefined;
    return { selection: { ...selection, sensitive }, ask: ASKS.find((one) => one === terms.get("ask")) };
  }
  const drill = (["line", "sequel", "all"] as const).find((one) => one === terms.get("drill"));
  return { part: partInAddress(), drill };
}

export function addressOf({ part, drill, selection, ask }: Spot): string {
  const whole = selection && !LIMITS.some((limit) => selection[limit]) ? "all" : undefined;
  const terms = queryOf({ as: part, drill, passage: whole, ...selection, ask });
  return url(terms ? `rehearse?${terms}` : "rehearse");
}
