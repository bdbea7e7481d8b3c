import { useEffect, useState } from "preact/hooks";
import type { ReviewStep } from "../../../api.gen";
import { IconButton, type IconName } from "../../../kit";

export type GoTo = (step: number) => void;

/** The step being shown. The arrow keys move it, and the address keeps it. */
export function useStep(last: number): [number, GoTo] {
  const within = (step: number) => Math.max(0, Math.min(last, step));
  const [step, setStep] = useState(() => within(Number.parseInt(location.hash.slice(1), 10) || 0));
  useEffect(() => {
    // Safari refuses to change the address as often as a drag would.
    const timer = setTimeout(() => history.replaceState(history.state, "", `#${step}`), 300);
    return () => clearTimeout(timer);
  }, [step]);
  useEffect(() => {
    const hear = (event: KeyboardEvent) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken =
        event.altKey || event.metaKey || (event.target as Element).closest("input, select, dialog");
      if (by && !taken) setStep((at) => within(at + by));
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, [last]);
  return [step, (next) => setStep(within(next))];
}

export function Stepper({ steps, step, goTo }: { steps: ReviewStep[]; step: number; goTo: GoTo }) {
  const last = steps.length - 1;
  const button = (icon: IconName, label: string, to: number) => (
    <IconButton icon={icon} data-repeat label={label} title={label} onClick={() => goTo(to)} />
  );
  return (
    <div class="review-stepper">
      <div class="review-steps">
        {button("first", "The deal", 0)}
        {button("back", "Previous move", step - 1)}
        <input
          type="range"
          aria-label="Move"
          aria-valuetext={`Move ${step} of ${last}: ${steps[step]?.when}`}
          max={last}
          value={step}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        {button("next", "Next move", step + 1)}
        {button("last", "Last move", last)}
      </div>
      <p class="review-told small">{steps[step]?.told}</p>
    </div>
  );
}
