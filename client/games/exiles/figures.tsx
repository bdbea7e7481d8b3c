// The cut-out players of a toy theatre, and the emblems of the four gifts.
import type { ExilesView, GiftOffer } from "../../api.gen";
import { cx } from "../../kit";

export type Gift = GiftOffer["gift"];

export const GIFTS: Record<Gift, { meaning: string; emblem: string }> = {
  blade: { meaning: "Arms and force", emblem: "M20 4l-1 4-9 9-3-3 9-9zM5 12l7 7M8.5 15.5L4 20" },
  policy: {
    meaning: "Court, courtship and cunning",
    emblem: "M3 6h18v12H3zM3 6l7 6M21 6l-7 6M12 11a2.2 2.2 0 1 0 0 4.4a2.2 2.2 0 1 0 0-4.4",
  },
  temper: {
    meaning: "Restraint and healing; it can answer any attack",
    emblem: "M12 4v16M8 20h8M5 7h14M5 7l-3 7c2 2 4 2 6 0zM19 7l-3 7c2 2 4 2 6 0z",
  },
  divine: {
    meaning: "Grace; those with less must believe your oaths",
    emblem:
      "M12 8.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7M12 2v4M12 18v4M2 12h4M18 12h4M6 6l1.7 1.7M18 18l-1.7-1.7M18 6l-1.7 1.7M6 18l1.7-1.7",
  },
};

export const GIFT_NAMES = Object.keys(GIFTS) as Gift[];

export function Emblem({ gift }: { gift: Gift }) {
  return (
    <svg class="icon-svg emblem" viewBox="0 0 24 24" aria-hidden="true">
      <path d={GIFTS[gift].emblem} />
    </svg>
  );
}

const CLOAK = "M17 29c-5 3-6 14-9 32 10 3 22 3 32 0-3-18-4-29-9-32z";
const GOWN = "M18 29c-3 2-2 8 0 12-7 4-11 11-12 20 12 3 24 3 36 0-1-9-5-16-12-20 2-4 3-10 0-12z";

/** Each costume: the robe, what is on the head, and its gilt trimming. */
const HEROES = [
  [
    CLOAK,
    "M11 16c6-2 5-8 13-8s7 6 13 8c-8-2-18-2-26 0z",
    "M28 9c3-7 9-8 13-6-5 1-7 6-12 8zM16 33l17 20 1-3-16-19z",
  ],
  [
    CLOAK,
    "M14 13c0-6 18-8 21-2 0 3-3 3-4 4H17z",
    "M17 14h14v2H17zM17 33c3 8 11 8 14 0l-1.5-1c-3 7-8 7-11 0z",
  ],
  [
    CLOAK,
    "M24 5c-8 4-11 13-10 23l4-2c-3-14 15-14 12 0l4 2c1-10-2-19-10-23z",
    "M13 43h22v2H13zM27 45h2v11h-2z",
  ],
  [CLOAK, "M18 4h12l1 10 5 2H12l5-2z", "M17 11h14v2H17zM23 35h2v2h-2zM23 41h2v2h-2zM23 47h2v2h-2z"],
  [CLOAK, "M15 17c-4-13 22-13 18 0-5-3-13-3-18 0z", "M24 7l2 4-2 3-2-3zM23 33h2v29h-2z"],
  [CLOAK, "M16 18c-1-14 17-14 16 0l4-1c-5-3-19-3-24 0z", "M22 8c0-5 4-5 4 0zM32 33L15 53l-1-3 16-19z"],
] as const;
const DUKE = [
  CLOAK,
  "M18 22c2 3 10 3 12 0 0 6-4 10-6 11-2-1-6-5-6-11z",
  "M16 15L14 5l6 5 4-7 4 7 6-5-2 10zM22 36h4v27h-4z",
] as const;
const AMANDA = [
  GOWN,
  "M24 10c-10 0-10 12-10 21l4-5c-2-7 2-10 6-12 4 2 8 5 6 12l4 5c0-9 0-21-10-21z",
  "M18 12l1-4 3 2 2-4 2 4 3-2 1 4zM18 40l6 4 6-4v2l-6 5-6-5z",
] as const;
const PLAYER = [
  CLOAK,
  "M15 16c6 1 12 1 18 0 0 6-6 6-9 4-3 2-9 2-9-4z",
  "M19 17.5h3v1.6h-3zM26 17.5h3v1.6h-3z",
] as const;

interface Props {
  view: Pick<ExilesView, "seats">;
  seat: string;
  /** A number in the cast, for a character who is not a hero. */
  npc?: number | null;
}

export function Figure({ view, seat, npc }: Props) {
  const place = Math.max(0, view.seats.indexOf(seat));
  const hero = npc === undefined || npc === null;
  const [robe, hat, trim] = (hero ? HEROES[place] : [DUKE, AMANDA][npc]) ?? PLAYER;
  return (
    <svg
      class={cx("figure", hero ? `livery-${place}` : npc < 2 ? "livery-royal" : "livery-plain")}
      viewBox="0 0 48 64"
      aria-hidden="true"
    >
      <path class="robe" d={robe} />
      <path class="ruff" d="M14 28l3-3h14l3 3-3 .5-1 3-3-1.5-3 2.5-3-2.5-3 1.5-1-3z" />
      <ellipse class="face" cx="24" cy="19" rx="6.5" ry="7.5" />
      <path class="hat" d={hat} />
      <path class="trim" d={trim} />
    </svg>
  );
}
