import { cx } from "../../kit";
import { CARD_OF, cardName, NAMED, rankOf, type Seat, type Suit, suitOf } from "./names";
import "./preferences";
import { SUIT_PATHS, WOODCUTS, type Woodcut } from "./woodcuts";
import "./styles/card.css";

/** Pips in each row, from the top. */
const ROWS: Record<string, number[]> = {
  "2": [1, 1],
  "3": [1, 2],
  "4": [2, 2],
  "5": [2, 1, 2],
  "6": [2, 2, 2],
  "7": [2, 3, 2],
  "8": [3, 2, 3],
  "9": [3, 3, 3],
  T: [3, 4, 3],
};

function Pip({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }) {
  return (
    <path d={SUIT_PATHS[suit]} transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`} />
  );
}

function Cut({ cut, transform }: { cut: Woodcut; transform?: string }) {
  return (
    <g class="woodcut" transform={transform}>
      {cut.map(([fill, d]) => (
        <path key={d} class={`cut-${fill}`} d={d} />
      ))}
    </g>
  );
}

function Face({ card }: { card: string }) {
  const suit = suitOf(card);
  const name = NAMED[card];
  const cut = WOODCUTS[card] ?? WOODCUTS[card.charAt(0)];
  const rows = ROWS[card.charAt(0)];
  if (cut) {
    return (
      <>
        <Cut cut={cut} transform={name ? "translate(18 48)" : "translate(18 55)"} />
        {name && (
          <text class="card-name" x="50" y="126">
            {name}
          </text>
        )}
      </>
    );
  }
  if (!rows) {
    return (
      <>
        <circle class="card-ring" cx="50" cy="88" r="32" />
        <circle class="card-ring beads" cx="50" cy="88" r="28" />
        <Pip suit={suit} x={50} y={88} size={38} />
      </>
    );
  }
  const size = rows.length === 2 ? 26 : Math.max(...rows) > 3 ? 17 : 20;
  const step = rows.length === 2 ? 34 : 25;
  return (
    <>
      {rows.flatMap((count, row) =>
        Array.from({ length: count }, (_, i) => {
          const x = 50 + (i - (count - 1) / 2) * (Math.max(...rows) > 2 ? size + 2 : 36);
          const y = 88 + (row - (rows.length - 1) / 2) * step;
          return <Pip key={`${x} ${y}`} suit={suit} x={x} y={y} size={size} />;
        }),
      )}
    </>
  );
}

/** A whole card, as wide as the CSS variable `--card`. Its rank and suit read when only the top shows. */
export function Card({ card, class: className }: { card: string; class?: string }) {
  return (
    <svg
      class={cx("playing-card", `suit-${suitOf(card)}`, className)}
      viewBox="0 0 100 140"
      role="img"
      aria-label={cardName(card) + (NAMED[card] ? `, ${NAMED[card]}` : "")}
    >
      <rect class="card-stock" x="0.5" y="0.5" width="99" height="139" rx="7" />
      <rect class="card-panel" x="8" y="45" width="84" height="87" rx="2" />
      <text class="card-rank" x="8" y="37">
        {rankOf(card)}
      </text>
      <Pip suit={suitOf(card)} x={76} y={23} size={30} />
      <Face card={card} />
    </svg>
  );
}

export function SuitSign({ suit }: { suit: Suit }) {
  return (
    <svg class="suit-sign" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SUIT_PATHS[suit]} />
    </svg>
  );
}

/** A card's corner, for a won pile. Whatever holds it gives its name. */
export function Chip({ card }: { card: string }) {
  return (
    <span class={cx("card-chip", `suit-${suitOf(card)}`, NAMED[card] && "named")} aria-hidden="true">
      {rankOf(card)}
      <SuitSign suit={suitOf(card)} />
    </span>
  );
}

/** A character's emblem in a roundel. */
export function Emblem({ seat }: { seat: Seat }) {
  const card = CARD_OF[seat];
  return (
    <svg class={`card-emblem suit-${suitOf(card)}`} viewBox="-12 -12 88 88" aria-hidden="true">
      <circle class="card-stock" cx="32" cy="32" r="43" />
      <circle class="card-ring" cx="32" cy="32" r="40" />
      <Cut cut={WOODCUTS[card] ?? []} transform="translate(2.5 2) scale(.92)" />
    </svg>
  );
}
