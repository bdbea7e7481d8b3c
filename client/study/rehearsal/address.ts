// Where the learner is lives in the address, so that Back and a reload both work.
import type { CardView } from "../../api.gen";
import { url } from "../../kit";
import { type Part, partInAddress } from "../lines";

export type Kind = CardView["kind"];

export interface Spot {
  part?: Part;
  drill?: Kind | "all";
}

export interface Placed {
  spot: Spot;
  visit: (spot: Spot) => void;
}

export function spotInAddress(): Spot {
  const drill = new URLSearchParams(location.search).get("drill");
  return { part: partInAddress(), drill: (["line", "sequel", "all"] as const).find((one) => one === drill) };
}

export function addressOf({ part, drill }: Spot): string {
  const terms = String(new URLSearchParams({ ...(part && { as: part }), ...(drill && { drill }) }));
  return url(terms ? `rehearse?${terms}` : "rehearse");
}
