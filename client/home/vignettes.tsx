// The small pictures over each game's playbill.
const HAND = [
  {
    rank: "K",
    suit: "M0-14C6-6 14-2 14 4c0 7-8 9-12 4l3 7H-5l3-7c-4 5-12 3-12-4 0-6 8-10 14-18",
    part: "Prospero",
  },
  { rank: "Q", suit: "M0 14C-6 6-14 1-14-6c0-9 11-11 14-2 3-9 14-7 14 2C14 1 6 6 0 14", part: "Miranda" },
  { rank: "J", suit: "M0-15Q5-6 12 0 5 6 0 15-5 6-12 0-5-6 0-15", part: "Ariel" },
  { rank: "2", suit: "M-4-2a7 7 0 1 1 8 0 7 7 0 1 1-2 8l3 9H-5l3-9a7 7 0 1 1-2-8", part: "Caliban" },
];

export function Cards() {
  return (
    <svg
      class="vignette cards-fan"
      viewBox="0 0 400 150"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      {HAND.map(({ rank, suit, part }, n) => (
        <g key={rank} transform={`translate(200 560) rotate(${(n - 1.5) * 8.4}) translate(0 -490)`}>
          <rect class="stock" x="-38" y="-54" width="76" height="108" rx="5" />
          <g class={n === 1 || n === 2 ? "red" : "black"}>
            <rect
              x="-33"
              y="-49"
              width="66"
              height="98"
              rx="2"
              fill="none"
              stroke="currentColor"
              stroke-width="0.6"
            />
            <text x="-28" y="-31" font-size="19">
              {rank}
            </text>
            <path d={suit} transform="translate(0 -2) scale(1.3)" />
            <text class="caps" y="39" font-size="12" text-anchor="middle">
              {part}
            </text>
          </g>
        </g>
      ))}
    </svg>
  );
}

export function Stage() {
  return (
    <svg
      class="vignette stage-set"
      viewBox="0 0 400 150"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <path class="beam" d="M180 0h40l62 132H118z" />
      <path class="boards" d="M0 124h400v26H0z" />
      <ellipse class="beam" cx="200" cy="133" rx="82" ry="11" />
      <g class="gold">
        <path d="M197 50h6l1 66-4 16-4-16zM184 45h32l-3 5h-26zM198 30h4v15h-4zM200 22a4.5 4.5 0 1 0 .1 0" />
        <g transform="rotate(-11 200 88)">
          <path d="M172 96l-7-30 19 15 16-22 16 22 19-15-7 30zM172 99h56v6h-56z" />
          <path d="M165 59a3.5 3.5 0 1 0 .1 0M235 59a3.5 3.5 0 1 0 .1 0" />
        </g>
      </g>
      {[1, -1].map((side) => (
        <g key={side} transform={`translate(200) scale(${side} 1)`}>
          <path class="drape" d="M50 0H200V150H138c-2-20 4-38 14-52C100 86 62 50 50 0z" />
          <path
            class="fold"
            d="M74 0c10 44 42 78 84 94M100 0c8 40 28 70 64 92M128 0c4 36 16 66 42 91M156 0c0 34 6 64 20 91M182 0v92M162 102c-8 14-11 30-10 48M172 102l-4 48M184 102l2 48"
          />
          <path class="cord" d="M150 97q26 7 50-4" />
          <path class="drape" d="M0-1H201V6q-33 22-67 0Q100 28 67 6 33 28 0 6z" />
          <path class="cord" d="M200 6q-33 22-66 0Q100 28 67 6 33 28 0 6" />
        </g>
      ))}
    </svg>
  );
}
