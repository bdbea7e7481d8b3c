// The backdrops of the stage. A phone sees only the middle third of each.
import { useRef } from "preact/hooks";
import { useScreen } from "./context";

const wave = (from: number, height: number) => `M${from} ${height}${"q20 14 40 0".repeat(42)}V130H${from}z`;

/** Painted waves and a pasteboard ship, for the stage before any hero is made. */
export function Storm() {
  return (
    <svg class="storm" viewBox="0 0 1600 120" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path
        class="bolt"
        d="M690 0l-17 30h10l-15 32 31-41h-11l14-21zM1130 0l-13 24h8l-11 26 24-33h-9l11-17z"
      />
      <path class="wave" d={wave(-40, 74)} />
      <g class="ship">
        <path d="M786 22q-14 20-2 44h22q-10-22 2-44zM814 36q-8 14 0 30h16q-6-16 0-30zM778 46l-22 20h20z" />
        <path
          class="hull"
          d="M796 14h2v58h-2zM821 30h2v42h-2zM750 68l22 5h50l3-7h16q-2 32-24 32h-40q-16-6-27-30z"
        />
      </g>
      <path class="wave" d={wave(-60, 90)} />
    </svg>
  );
}

/** A day and its night pass in five acts, unless a scene's first words name the hour. */
const HOURS = Object.entries({
  morning: /\b(morning|breakfast)\b/i,
  noon: /\b(noon|midday|afternoon)\b/i,
  sunset: /\b(sunset|dusk|evening|twilight|nightfall)\b/i,
  night: /\b(night|midnight|moon|moonlight|moonlit|starlight|after dark)\b/i,
  dawn: /\b(dawn|daybreak|sunrise|first light)\b/i,
});

function useHour() {
  const { act, scene, script } = useScreen().view;
  // A long scene's opening drops out of the view, and the light should not change when it does.
  const kept = useRef<Record<string, string>>({});
  const opening = script.lines.find(
    (line) => line.kind === "scene" && line.act === act && line.scene === scene,
  );
  if (opening) kept.current[`${act}:${scene}`] = opening.text;
  const words = kept.current[`${act}:${scene}`] ?? "";
  return (HOURS.find(([, signs]) => signs.test(words)) ?? HOURS[act - 1])?.[0];
}

const repeated = (places: number[][], shape: string) => places.map(([x, y]) => `M${x} ${y}${shape}`).join("");
const scattered = (count: number, top: number, depth: number) =>
  Array.from({ length: count }, (_, n) => [
    (n * 611 + n * n * 7) % 1600,
    top + ((n * n * 17 + n * 5) % depth),
  ]);

const STARS = repeated(scattered(44, 14, 53), "l1 2 2 1-2 1-1 2-1-2-2-1 2-1z");
const RIPPLES = repeated(scattered(52, 90, 24), "q5 3 10 0q5 3 10 0");
const CLOUDS = repeated(
  [
    [170, 44],
    [450, 34],
    [660, 38],
    [850, 50],
    [1180, 36],
    [1420, 48],
  ],
  "a7 7 0 0 1 10-7a11 11 0 0 1 21-3a8 8 0 0 1 13 4a6 6 0 0 1 9 6z",
);
const CYPRESSES = repeated(
  [
    [250, 84],
    [268, 88],
    [1082, 70],
    [1096, 72],
    [1290, 70],
    [1306, 72],
    [1440, 80],
  ],
  "q-9-12 0-36q9 24 0 36z",
);
const WINDOWS = repeated(
  [
    [979, 58],
    [1011, 46],
    [998, 66],
    [1025, 66],
    [1044, 56],
  ],
  "v-5q2-4 4 0v5z",
);

/** The island: the wreck on one hand and the Duke's castle on the other. */
export function Backcloth() {
  return (
    <svg
      class={`backcloth at-${useHour()}`}
      viewBox="0 0 1600 120"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
    >
      <path class="stars" d={STARS} />
      <circle class="orb" r="13" />
      <path class="clouds" d={CLOUDS} />
      <path
        class="hills"
        d="M40 86l110-34 70 16 90-24 130 42zM860 86l70-24 70 8 170-32 130 20 120-14 180 30v12z"
      />
      <path class="sea" d="M0 84h1600v36H0z" />
      <path class="ripples" d={RIPPLES} />
      <g class="land">
        <path d="M0 120V70l90 4 60 12 130-2 70 16 90 6 50 14zM890 120l34-14 14-20 22-12 130-6 110 10 100-10 150 10 150-12v54z" />
        <path d="M972 76V44h4v3h3v-3h4v3h3v-3h4v12h14V34l9-15 9 15v22h15V42h4v3h3v-3h4v3h3v-3h4v34zM1012 20V9l12 3-10 3v5z" />
        <path d="M548 100l9-15 14 7 34-2 5 10zM580 92l12-34 2 1-11 33zM578 63l24 9-1 2-5-2-5 11-3-7-7 1 2-10-6-2z" />
        <path d={CYPRESSES} />
      </g>
      <path class="windows" d={WINDOWS} />
    </svg>
  );
}
