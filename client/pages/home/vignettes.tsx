// The small pictures over each game's playbill.
import { useRef } from "preact/hooks";
import { Card } from "../../games/gambit/card";
import { CARD_OF, SEATS } from "../../games/gambit/names";
import { useResize } from "../../kit";

export function Cards() {
  const fan = useRef<HTMLDivElement>(null);
  useResize(fan, ({ style, clientWidth }) => style.setProperty("--width", `${clientWidth}px`));
  return (
    <div ref={fan} class="vignette cards-fan" aria-hidden="true">
      {SEATS.map((seat, n) => (
        <span key={seat} style={{ "--turn": n - 1.5 }}>
          <Card card={CARD_OF[seat]} />
        </span>
      ))}
    </div>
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
