import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { GameReview, ReviewMoment } from "../../../api.gen";
import { reducedMotion, Select } from "../../../kit";
import { Board } from "../board";
import type { Move } from "../move-types";
import { nameOf, SEATS } from "../names";
import { StorySource } from "../story";
import { Chances } from "./chances";
import { LinesRecited } from "./lines";
import { betterChoice, Moment } from "./moment";
import { Stepper, useStep } from "./stepper";
import "./review.css";

const SHOWN = 3;

export interface Reviewed {
  review: GameReview;
  /** The reader's own, if they played. */
  seat?: string | null;
  names?: Record<string, string>;
}

export function Review({ review, seat, names, back }: Reviewed & { back?: ComponentChildren }) {
  const { steps } = review;
  const [step, goTo] = useStep(steps.length - 1);
  const [whose, setWhose] = useState(seat ?? null);
  const board = useRef<HTMLElement>(null);
  const now = steps[step];
  if (!now) return null;

  const moments = review.moments
    .filter((moment) => !whose || moment.seat === whose)
    .slice(0, SHOWN)
    .sort((a, b) => a.step - b.step);
  const here = review.moments.find((moment) => moment.step === step);
  const show = (moment: ReviewMoment) => {
    goTo(moment.step);
    board.current?.focus({ preventScroll: true });
    board.current?.scrollIntoView({ behavior: reducedMotion() ? "auto" : "smooth" });
  };
  const story = async () => [
    ...new Map(steps.flatMap(({ view }) => view.events).map((event) => [event.n, event])).values(),
  ];
  const people = SEATS.map((id) => ({ value: id, label: nameOf(id) + (id === seat ? " (you)" : "") }));

  return (
    <div class="review">
      <header class="review-title">
        <div>
          <h1>The review</h1>
          <p class="lede">{steps.at(-1)?.view.ending?.headline ?? "This game is unfinished."}</p>
        </div>
        {back}
      </header>
      <div class="review-notes stack">
        <Chances steps={steps} step={step} moments={moments} goTo={goTo} />
        <section class="stack tight" aria-labelledby="mattered">
          <h2 id="mattered">What mattered most</h2>
          <Select<string | null>
            label="Whose choices"
            value={whose}
            options={[{ value: null, label: "Everyone’s" }, ...people]}
            onChange={setWhose}
          />
          {moments.length ? (
            <ol class="review-moments bare-list">
              {moments.map((moment, index) => (
                <li key={moment.step} class="panel" aria-current={moment === here ? "step" : undefined}>
                  <Moment moment={moment} number={index + 1} when={steps[moment.step]?.when} />
                  <button type="button" class="btn small" onClick={() => show(moment)}>
                    See it on the table<span class="sr-only">: choice {index + 1}</span>
                  </button>
                </li>
              ))}
            </ol>
          ) : (
            <p class="direction">
              No choice of {whose ? `${nameOf(whose)}’s` : "anyone’s"} made a difference that the coach can
              measure.
            </p>
          )}
          <p class="small muted">
            A choice is judged on what its player could see at the time. The figure beside it is that player’s
            chance of winning or, once they could not win, how far from their goal they could expect to end,
            which sets their score.
          </p>
        </section>
        <LinesRecited steps={steps} />
      </div>
      <section ref={board} class="review-board" tabIndex={-1} aria-label="The table, with every hand open">
        <Stepper steps={steps} step={step} goTo={goTo} />
        {here && (
          <div class="review-here">
            <Moment moment={here} when={now.when} />
          </div>
        )}
        <StorySource.Provider value={story}>
          {/* At a choice the table rings the advice, and not the trade that came before it. */}
          <Board
            view={here ? { ...now.view, request: null } : now.view}
            suggest={here && (betterChoice(here).move as Move)}
            hands={now.hands}
            names={names}
            behind={SEATS.find((id) => id === whose)}
          />
        </StorySource.Provider>
      </section>
    </div>
  );
}
