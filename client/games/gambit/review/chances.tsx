// Each seat's chances through the game: a lane each, since shared wins keep them from adding up to one.
import type { ReviewMoment, ReviewStep } from "../../../api.gen";
import { cx } from "../../../kit";
import { Emblem } from "../card";
import { nameOf, SEATS, type Seat } from "../names";
import { percent } from "./moment";
import type { GoTo } from "./stepper";

interface Props {
  steps: ReviewStep[];
  step: number;
  moments: ReviewMoment[];
  goTo: GoTo;
}

const chanceOf = (step: ReviewStep | undefined, seat: Seat) => step?.chances[seat] ?? 0;

function course(steps: ReviewStep[], seat: Seat): string {
  const best = steps.reduce((top, step) => (chanceOf(step, seat) > chanceOf(top, seat) ? step : top));
  const [first, peak, last] = [steps[0], best, steps.at(-1)].map((step) => percent(chanceOf(step, seat)));
  return `${nameOf(seat)}’s chances: ${first} at the deal, ${peak} at best (${best.when}), ${last} at the last.`;
}

/** The least room between two numbers in a lane, as a share of its width on a phone. */
const APART = 0.1;

/** Where each moment's number goes: at its step, or as near as the numbers before and after it allow. */
function spread(moments: ReviewMoment[], last: number): number[] {
  const taken = new Map<string, number>();
  return moments.map(({ seat, step }, index) => {
    const later = moments.slice(index + 1).filter((other) => other.seat === seat).length;
    const at = Math.min(Math.max(step / last, (taken.get(seat) ?? -1) + APART), 1 - later * APART);
    taken.set(seat, at);
    return at;
  });
}

export function Chances({ steps, step, moments, goTo }: Props) {
  const last = Math.max(steps.length - 1, 1);
  const at = (index: number) => ({ "--at": index / last });
  const numbered = spread(moments, last);
  const third = steps.findIndex(({ view }) => view.act === 3);
  const scrub = (event: PointerEvent) => {
    if (event.type === "pointermove" && !event.buttons) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    goTo(Math.round(((event.clientX - left) / width) * last));
  };
  return (
    <section class="stack tight" aria-labelledby="chances">
      <h2 id="chances">Chances of winning</h2>
      <div class="review-chances">
        {SEATS.map((seat) => {
          const line = steps
            .map((one, x) => `${x},${(100 - 100 * chanceOf(one, seat)).toFixed(0)}`)
            .join(" ");
          return (
            <div key={seat} class={`review-lane ${seat}`}>
              <p>
                <Emblem seat={seat} />
                <span>{nameOf(seat)}</span> <b>{percent(chanceOf(steps[step], seat))}</b>
              </p>
              <div class="review-plot" onPointerDown={scrub} onPointerMove={scrub}>
                <svg
                  viewBox={`0 0 ${last} 100`}
                  preserveAspectRatio="none"
                  role="img"
                  aria-label={course(steps, seat)}
                >
                  <path d={`M0 50H${last}${third > 0 ? `M${third} 0V100` : ""}`} />
                  <polygon points={`0,100 ${line} ${steps.length - 1},100`} />
                  <polyline points={line} />
                </svg>
                <span class="review-cursor" style={at(step)} />
                {moments.map(
                  (moment, index) =>
                    moment.seat === seat && (
                      <span
                        key={moment.step}
                        class={cx("review-number", moment.verdict)}
                        style={{ "--at": numbered[index], "--up": chanceOf(steps[moment.step], seat) }}
                        aria-hidden="true"
                      >
                        {index + 1}
                      </span>
                    ),
                )}
              </div>
            </div>
          );
        })}
        <p class="review-axis small muted" aria-hidden="true">
          <span>The deal</span>
          {third > 0 && (
            <span class="review-act" style={at(third)}>
              Act III
            </span>
          )}
        </p>
      </div>
      <p class="small muted">If bots played on from each move with every hand open. A shared win counts.</p>
    </section>
  );
}
