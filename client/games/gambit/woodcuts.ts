// The deck's drawings. Suits are 24 units square, and emblems 64.
import type { Suit } from "./names";

export const SUIT_PATHS: Record<Suit, string> = {
  S: "M12 1C8 6 2 9.5 2 14a4.7 4.7 0 0 0 8.7 2.4C10.6 19.5 9.6 21.5 8 23h8c-1.6-1.5-2.6-3.5-2.7-6.6A4.7 4.7 0 0 0 22 14C22 9.5 16 6 12 1Z",
  H: "M12 22.5C7 16 1.5 12.5 1.5 7.6A5.3 5.3 0 0 1 12 6.4A5.3 5.3 0 0 1 22.5 7.6C22.5 12.5 17 16 12 22.5Z",
  D: "M12 .5Q16 7.5 21.5 12Q16 16.5 12 23.5Q8 16.5 2.5 12Q8 7.5 12 .5Z",
  C: "M12 1a4.9 4.9 0 0 0-3.6 8.3A5 5 0 1 0 10.9 16.4C10.7 19.5 9.6 21.5 8 23h8c-1.6-1.5-2.7-3.5-2.9-6.6A5 5 0 1 0 15.6 9.3 4.9 4.9 0 0 0 12 1Z",
};

/** Layers from the back: outlined and filled with gilt or paper, filled with ink, or a bare line. */
export type Woodcut = readonly (readonly ["gilt" | "paper" | "ink" | "line", string])[];

const dot = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const spark = (x: number, y: number, r: number) =>
  `M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}`;
const waves = (y: number) => `M4 ${y}${"q3.5 4 7 0q3.5-4 7 0".repeat(4)}`;

const staffAndBook: Woodcut = [
  ["ink", "M30.8 18h2.4v18h-2.4Z"],
  [
    "gilt",
    "M32 1l2.2 7.7 5.3-3.2-3.2 5.3L44 13l-7.7 2.2 3.2 5.3-5.3-3.2L32 25l-2.2-7.7-5.3 3.2 3.2-5.3L20 13l7.7-2.2-3.2-5.3 5.3 3.2Z",
  ],
  ["ink", "M4 35v23c10-3 19-3 25 1q3 2 6 0c6-4 15-4 25-1V35Z"],
  ["paper", "M32 35c-7-6-16-6-24-4v22c8-2 17-2 24 3 7-5 16-5 24-3V31c-8-2-17-2-24 4Zv21"],
  [
    "line",
    "M13 37q8-1.5 14 2M13 42q8-1.5 14 2M13 47q8-1.5 14 2M51 37q-8-1.5-14 2M51 42q-8-1.5-14 2M51 47q-8-1.5-14 2",
  ],
  ["ink", spark(12, 19, 4) + spark(52, 19, 4)],
];

const shell: Woodcut = [
  ["paper", "M22 47l-3 12h26l-3-12Z"],
  [
    "gilt",
    "M32 56L7 36C1 30 4 23 9 22c-1-7 5-11 10-10 1-6 9-8 13-5 4-3 12-1 13 5 5-1 11 3 10 10 5 1 8 8 2 14Z",
  ],
  ["line", "M32 56L9 22M32 56L19 12M32 56V7M32 56L45 12M32 56L55 22"],
  ["paper", dot(32, 38, 11)],
  ["ink", "M32 44.5c-3-3.5-6-5.5-6-8.3a3 3 0 0 1 6-.7 3 3 0 0 1 6 .7c0 2.8-3 4.8-6 8.3Z"],
];

const wing: Woodcut = [
  [
    "gilt",
    "M9 46C5 32 13 21 27 16 38 12 50 10 59 3c1 8-3 13-9 16l7-1c-2 7-8 11-14 12l8 1c-4 6-10 8-16 8l7 3c-5 5-12 5-18 3C21 53 11 53 9 46Z",
  ],
  ["line", "M50 19q-9 4-20 5M43 30q-7 1-14 0M35 39q-5 0-9-3"],
  ["paper", "M9 46C5 32 13 21 27 16q6 5 0 9 4 6-3 8 6 5 0 12C21 53 11 53 9 46Z"],
  ["line", "M15 38c6 0 5 8 0 7M10 59h32c8 0 8-9 2-8M50 59h4c8 0 8-12 0-11"],
  ["ink", spark(11, 11, 5) + spark(57, 38, 3)],
];

const mooncalf: Woodcut = [
  ["gilt", "M34 2a11.5 11.5 0 1 0 10 17A10.5 10.5 0 0 1 34 2Z"],
  ["ink", "M17 34l4-8 3 4 5-4 2 5 6-2 1 7ZM24 51l7 9 4-10ZM46 42l15-12c-3 9-3 15 0 25Z"],
  ["gilt", "M4 39c8-11 31-12 45 3C36 57 13 56 5 47l8-3Z"],
  ["line", "M21 34q4 9 0 18M27 37q4 3 0 6 4 3 0 6M33 38q3 2 0 4.5 3 2.5 0 5M39 40q3 2.5 0 5"],
  ["ink", dot(15, 38.5, 1.2) + spark(12, 14, 4) + spark(52, 10, 3)],
];

const ship: Woodcut = [
  ["line", "M32 12v32M32 16L6 38M32 16l25 19"],
  ["gilt", "M24 12L22 3l6 4 4-6 4 6 6-4-2 9Z"],
  ["paper", "M19 17h26q7 10 1 21-13-4-27 0 6-11 0-21Z"],
  ["line", "M28 17q5 10 1 19M37 17q5 10 1 19"],
  ["ink", "M3 38l12 6h31v-5l14-3-7 18H14Z"],
  ["gilt", dot(23, 49, 2.3) + dot(33, 49, 2.3) + dot(43, 49, 2.3)],
  ["line", waves(58)],
];

const chessKnight: Woodcut = [
  ["ink", "M31 9c17-1 26 18 18 42h-6Z"],
  ["gilt", "M20 51c0-11 11-13 12-22-4 3-8 3-11 7l-7-2-3-5 11-14 2-11 6 7c13 1 19 17 13 40Z"],
  ["line", "M14 34l5-4M32 29q3-2 3-6"],
  ["ink", dot(26, 19, 1.1)],
  ["paper", "M18 50h30v5H18ZM14 55h38v6H14Z"],
];

const crown: Woodcut = [
  ["ink", "M14 42C8 22 24 18 32 22c8-4 24 0 18 20Z"],
  ["line", "M32 4v12M28 8h8"],
  ["gilt", `M12 48L5 24l15 13 12-19 12 19 15-13-7 24Z${dot(32, 16, 3)}${dot(5, 22, 2.5)}${dot(59, 22, 2.5)}`],
  ["paper", "M11 48h42v9H11Z"],
  ["ink", dot(20, 52.5, 1) + dot(32, 52.5, 1) + dot(44, 52.5, 1) + spark(32, 37, 4)],
];

const petals = (reach: number, size: number, turn: number) =>
  [0, 1, 2, 3, 4].map((i) => {
    const angle = ((i + turn) * 2 * Math.PI) / 5;
    return dot(32 + reach * Math.sin(angle), 33 - reach * Math.cos(angle), size);
  });

const rose: Woodcut = [
  ["ink", "M32 62L15 9.5 59.5 42h-55L49 9.5Z"],
  ...petals(14.5, 11.5, 0).map((petal) => ["gilt", petal] as const),
  ...petals(8.5, 6.5, 0.5).map((petal) => ["paper", petal] as const),
  ["ink", dot(32, 33, 4.5)],
];

const featheredCap: Woodcut = [
  ["paper", "M36 42C33 24 44 8 61 5c0 8-2 12-6 15l3 1c-2 6-6 9-10 10l2 2c-4 5-8 8-14 9Z"],
  ["line", "M36 42Q43 22 55 12"],
  ["gilt", "M13 48C-2 38 10 26 27 27c16 0 31 9 21 21Z"],
  ["line", "M19 47q-6-9-1-17M29 47q-2-10 0-19M39 47q4-8 1-17"],
  ["ink", "M12 47h38l6 8q-25 5-50 0Z"],
];

/** By card for the six that are named, and by rank for the other courts. */
export const WOODCUTS: Record<string, Woodcut> = {
  KS: staffAndBook,
  QH: shell,
  JD: wing,
  "2C": mooncalf,
  KC: ship,
  JH: chessKnight,
  K: crown,
  Q: rose,
  J: featheredCap,
};
