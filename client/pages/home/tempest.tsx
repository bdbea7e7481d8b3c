// The title page's device: a ship in the tempest, cut as a woodblock would be.
const range = (count: number) => Array.from({ length: count }, (_, n) => n);

const SKY = range(46)
  .map((n) => `M0 ${40 + n * 5.5}H400`)
  .join("");

/** A row of crests, running the width of the picture. */
const crests = (y: number, width: number, height: number, shift: number) =>
  `M${-width - shift} ${y}${range(Math.ceil(400 / width) + 2)
    .map(
      () =>
        `c${width * 0.45} 0 ${width * 0.4} ${-height} ${width * 0.85} ${-height}c${-width * 0.2} ${height * 0.35} ${-width * 0.12} ${height} ${width * 0.15} ${height}`,
    )
    .join("")}`;

function Swell({ y, width, height, shift }: Record<"y" | "width" | "height" | "shift", number>) {
  return (
    <g class="swell">
      <path class="sea" d={`${crests(y, width, height, shift)}V400H-100z`} />
      {[1, 2, 3].map((n) => (
        <path key={n} class="foam" d={crests(y + n * 5.5, width, height * (1 - n * 0.24), shift + n * 2)} />
      ))}
    </g>
  );
}

function Sail({ x, y, width, height }: Record<"x" | "y" | "width" | "height", number>) {
  const belly = height * 0.34;
  const edge = (at: number, foot: number) => `M${at} 0q${belly} ${height / 2} ${belly * 0.2} ${foot}`;
  return (
    <g transform={`translate(${x - width / 2} ${y})`}>
      <path
        class="blank"
        d={`M0 0H${width}q${belly * 1.3} ${height / 2} 3 ${height}q${-width / 2} ${-height * 0.26} ${-width} 0Q${belly} ${height / 2} 0 0z`}
      />
      <path
        class="fine"
        d={[0.07, 0.14, 0.22, 0.4, 0.68].map((at) => edge(width * at, height * 0.88)).join("")}
      />
      <path class="spar" d={`M-5 0H${width + 5}`} />
    </g>
  );
}

function Ship() {
  return (
    <g class="ship">
      <g transform="translate(186 266) rotate(-9)">
        <path
          class="fine"
          d="M0-152L-82-42M0-152L56-116L118-42M-52-104L-84-42M56-116L84-22M0-70L-20-8M0-70L-13-8M0-70L-27-10"
        />
        <path class="spar" d="M0 0V-166M56-8V-126M-52-20V-112M72-16L120-43" />
        <path
          class="red"
          d="M0-166c12-6 18 5 40-3-12 13-26 6-40 13zM56-126c8-4 14 3 28-2-9 10-18 4-28 10zM-52-112c7-4 11 2 22-2-7 9-14 4-22 9z"
        />
        <path class="blank" d="M-36-100L-84-50q24-8 46 4q12-26 2-54z" />
        <path class="fine" d="M-39-94q4 22-8 45M-43-90q-2 20-15 39" />
        <Sail x={0} y={-142} width={44} height={40} />
        <Sail x={0} y={-94} width={64} height={62} />
        <Sail x={58} y={-108} width={28} height={26} />
        <Sail x={60} y={-76} width={38} height={42} />
        <path class="red" d="M16-84l3 11 8-4-4 8 11 3-11 3 4 8-8-4-3 11-3-11-8 4 4-8-11-3 11-3-4-8 8 4z" />
        <path
          class="inked"
          d="M-88-44l36 6 3 13 22 3 3 11q34 5 66-2l3-12 36-5-3 14 16-4C78 0 70 22 50 30H-60C-76 14-78-14-88-44z"
        />
        <path class="plank" d="M-78-16C-30 4 30 6 78-10M-74-4C-30 14 30 16 72 2M-81-34l24 4" />
        {[-70, -61, -38, -18, 2, 22, 42, 60].map((x, n) => (
          <circle key={x} class="gilt" cx={x} cy={[-23, -20, -10, -5, -4, -4, -7, -17][n]} r="2" />
        ))}
      </g>
    </g>
  );
}

const CLOUD =
  "M0 0c-14 0-14-20 2-19 0-18 26-22 33-7 10-16 38-10 36 9 18-6 28 12 14 19-2 12-20 14-27 6-8 12-28 11-33 1C16 16 0 12 0 0z";
const CURLS =
  "M14-8c0-9 13-9 13-1 0 5-7 5-7 1M44-6c-2-14 17-15 16-3-1 6-8 5-8 0M6 2q8 7 17 0M30 5q12 8 24-1M62 2q9 6 17-3";

function Cloud({ at }: { at: string }) {
  return (
    <g transform={at}>
      <path class="blank" d={CLOUD} />
      <path class="fine" d={CURLS} />
    </g>
  );
}

export function Tempest() {
  return (
    <svg class="tempest" viewBox="0 0 400 400" role="img" aria-label="A ship in a tempest, off an island">
      <defs>
        <clipPath id="roundel">
          <circle cx="200" cy="200" r="164" />
        </clipPath>
        <path id="over" d="M26 200a174 174 0 0 1 348 0" />
        <path id="under" d="M13 200a187 187 0 0 0 374 0" />
      </defs>
      <circle class="blank rim" cx="200" cy="200" r="198" />
      <g clip-path="url(#roundel)">
        <path class="night" d="M0 0H400V400H0z" />
        <path class="sky" d={SKY} />
        <circle class="blank moon" cx="288" cy="112" r="30" />
        <path class="blank moon" d="M112 112L88 158l14-3-24 48 42-60-14 3 20-32z" />
        <Cloud at="translate(44 120) scale(1.15)" />
        <Cloud at="translate(112 68) scale(0.85)" />
        <Cloud at="translate(280 146) scale(0.8)" />
        <path class="inked" d="M296 270l10-24 8-6 4-22h24l10-16 20-8v80z" />
        <path class="plank" d="M322 226l-3 18-8 10M332 226l-3 22M344 224l-5 24M354 212l-5 32" />
        <path class="red" d="M323 218l4-19-8-7 1-2 10 4 4 3 5 21zM330.5 186.5a3.5 3.5 0 1 0 .1 0" />
        <path class="spar" d="M316 176l6 42" />
        <Swell y={268} width={46} height={17} shift={8} />
        <Ship />
        <Swell y={296} width={66} height={27} shift={30} />
        <Swell y={328} width={80} height={32} shift={2} />
        <Swell y={362} width={92} height={34} shift={50} />
      </g>
      <circle class="spar" cx="200" cy="200" r="164" />
      <circle class="fine" cx="200" cy="200" r="194" />
      <text>
        <textPath href="#over" startOffset="50%">
          We are such stuff as dreams are made on
        </textPath>
      </text>
      <text>
        <textPath href="#under" startOffset="50%">
          The isle is full of noises
        </textPath>
      </text>
      {[21, 379].map((x) => (
        <path key={x} class="gem" d={`M${x} 211q1 7 7 8-6 1-7 8-1-7-7-8 6-1 7-8`} />
      ))}
    </svg>
  );
}
