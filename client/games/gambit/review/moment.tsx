import type { ReviewChoice, ReviewMoment } from "../../../api.gen";
import { cx } from "../../../kit";
import { nameOf } from "../names";

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

const VERDICTS = {
  mistake: { title: "There was better", other: "Better" },
  close: { title: "A close call", other: "Or else" },
  good: { title: "Well chosen", other: "Next best" },
};

const worth = ({ chance, shortfall }: ReviewChoice) => (shortfall === null ? chance : -shortfall);

export const betterChoice = ({ played, other }: ReviewMoment) =>
  worth(other) > worth(played) ? other : played;

function Option({ label, choice }: { label: string; choice: ReviewChoice }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{choice.text}</dd>
      {choice.shortfall === null ? (
        <dd class="review-share" style={{ "--share": choice.chance }}>
          {percent(choice.chance)}
        </dd>
      ) : (
        <dd class="review-shortfall">
          <b>{choice.shortfall.toFixed(1)}</b> cards off
        </dd>
      )}
    </div>
  );
}

export function Moment({ moment, number, when }: { moment: ReviewMoment; number?: number; when?: string }) {
  const { title, other } = VERDICTS[moment.verdict];
  const better = betterChoice(moment);
  return (
    <div class="review-moment">
      <h3>
        {number && <span class={cx("review-number", moment.verdict)}>{number}</span>}
        <span>
          {when}: {nameOf(moment.seat)}
        </span>
        <span class={cx("badge", { mistake: "accent", close: "", good: "good" }[moment.verdict])}>
          {title}
        </span>
      </h3>
      <dl>
        <Option label="Chose" choice={moment.played} />
        <Option label={other} choice={moment.other} />
      </dl>
      <p class="direction">
        {better.text}. {moment.reason}
      </p>
    </div>
  );
}
