import { cx } from "../../kit";
import { Card } from "./card";
import { useScreen } from "./context";
import { nameOf, type Seat, sideOf } from "./names";

function Compass() {
  return (
    <svg class="compass" viewBox="-50 -50 100 100" aria-hidden="true">
      <circle r="48" />
      <circle r="45" stroke-dasharray=".5 3.917" stroke-width="3" />
      <circle r="30" />
      {[45, 135, 225, 315, 0, 90, 180, 270].map((angle) => (
        <g key={angle} transform={`rotate(${angle}) scale(${angle % 90 ? 0.68 : 1})`}>
          <path d="M0-42L6-6 0 0-6-6Z" />
          <path d="M0-42L6-6 0 0Z" fill="currentColor" />
        </g>
      ))}
    </svg>
  );
}

/** The trick in play; between tricks, the last one. `full` is a finished trick not yet swept up. */
export function Trick({ near, full }: { near: Seat; full: boolean }) {
  const { view, move, live } = useScreen();
  const last = view.trick.length || (view.act === 3 && !full) ? null : view.last_trick;
  const plays = last?.plays ?? view.trick;
  const head = last?.taker ?? view.leading;
  const swept = last && !full;
  const taker = head === view.seat && (move || live) ? "You" : nameOf(head ?? "");
  return (
    <div class={cx("trick", swept && "swept")}>
      <Compass />
      {plays.length > 0 && (
        <ol class="bare-list" aria-label={last ? "The last trick" : "The trick"}>
          {plays.map(({ seat, card }) => (
            <li
              key={card}
              class={cx(sideOf(seat, near), seat === head && "heads")}
              data-card={swept ? undefined : card}
              data-zone={swept ? undefined : "trick"}
              data-from={seat}
            >
              <span class="player">{nameOf(seat)}</span>
              <Card card={card} />
            </li>
          ))}
        </ol>
      )}
      {last && <p class="taken">{taker} took the trick</p>}
    </div>
  );
}
