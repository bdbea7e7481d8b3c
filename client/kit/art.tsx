const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  talk: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
  undo: "M8 4L4 8l4 4M4 8h10a5.5 5.5 0 0 1 0 11H8",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  check: "M4 13l5 5L20 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3M12 14.5v2",
  eye: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-8 15-8 16 0",
  users:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c1-7 13-7 14 0M16 5.5c3.5 1 3.5 5 0 6M18 15c2 .8 3.6 2.4 4 5",
  bot: "M12 13v8M12 18h4M12 21h3M12 8c-3-7-9-4-8 0s6 6 8 0c3-7 9-4 8 0s-6 6-8 0v5",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  quill: "M3 21L14 9M7 17C6 9 13 3 21 3c-1 3-2 5-5 7h2c-2 4-6 7-11 7",
  mic: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3M9 21h6",
  clock: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  share: "M12 15V3M8 7l4-4 4 4M8 10H5v11h14V10h-3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  bell: "M4 18c2-2 2-4 2-8a6 6 0 0 1 12 0c0 4 0 6 2 8zM10 21h4",
  sound: "M3 9h4l5-4v14l-5-4H3zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19M9 9.5c0-4 6-4 6 0 0 2-3 2-3 4.5M12 17.2v.1",
  crown: "M5 17L3 7l5.5 4L12 4l3.5 7L21 7l-2 10zM5 20.5h14",
  mask: "M4 4c5 2 11 2 16 0v7c0 6-4 10-8 10s-8-4-8-10zM7 10.5q1.5-1.5 3 0M14 10.5q1.5-1.5 3 0M8.5 14.5q3.5 4 7 0",
  sparkle: "M12 2c1 7 3 9 10 10-7 1-9 3-10 10-1-7-3-9-10-10 7-1 9-3 10-10z",
  home: "M3 11l9-8 9 8M5 10v11h5v-6h4v6h5V10",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  door: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
  ship: "M3 16h18l-3 5H6zM12 16V2l4 1.5L12 5M7 7h10c1.5 2 1.5 4 0 6H7c1.5-2 1.5-4 0-6",
};

export type IconName = keyof typeof ICONS;

const PEN = { fill: "none", stroke: "currentColor", "stroke-linecap": "round" } as const;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon-svg" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} {...PEN} stroke-width="1.6" stroke-linejoin="round" />
    </svg>
  );
}

export function Fleuron() {
  return (
    <svg class="fleuron" viewBox="-60 -10 120 20" fill="currentColor" aria-hidden="true">
      <path d="M0-8Q1.5-1.5 7 0Q1.5 1.5 0 8Q-1.5 1.5-7 0Q-1.5-1.5 0-8" />
      {[1, -1].map((side) => (
        <g key={side} transform={`scale(${side} 1)`}>
          <path d="M27 0C22-1 20-7 15-7c-4 0-4.5 5-1 5M27 0C22 1 20 7 15 7c-4 0-4.5-5-1-5" {...PEN} />
          <path d="M25 0c5-5.5 11-3.5 16-.5L60 0 41 .5C36 3.5 30 5.5 25 0" />
        </g>
      ))}
    </svg>
  );
}

const WAVE = "M0 13C12 13 9-12 25-12c11 0 12 14 3 14-5 0-6-6-1-7-8-4-13 16 7 18z";

/** A printer's band: waves running out from a compass star. */
export function Headpiece() {
  return (
    <svg class="headpiece" viewBox="-230 -24 460 48" fill="currentColor" aria-hidden="true">
      <circle r="15" {...PEN} />
      <path d="M0-24L3-7l8-4-4 8 17 3L7 3l4 8-8-4-3 17-3-17-8 4 4-8-17-3 17-3-4-8 8 4z" />
      {[1, -1].map((side) => (
        <g key={side} transform={`scale(${side} 1)`}>
          <path d="M22-18H229M22 18H229" {...PEN} stroke-width="1.6" />
          {[0, 1, 2, 3, 4, 5].map((n) => (
            <path key={n} d={WAVE} transform={`translate(${26 + 33.5 * n})`} />
          ))}
        </g>
      ))}
    </svg>
  );
}

/** Black on white in either theme, since not every camera reads a negative. */
export function Qr({ qr, label }: { qr: { size: number; path: string }; label: string }) {
  return (
    <svg class="qr" viewBox={`0 0 ${qr.size} ${qr.size}`} role="img" aria-label={label}>
      <rect width={qr.size} height={qr.size} fill="#fff" />
      <path d={qr.path} fill="#000" shape-rendering="crispEdges" />
    </svg>
  );
}
