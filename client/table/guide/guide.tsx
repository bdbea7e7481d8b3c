// What stands round a game's own screen in a guide: the progress, one prompt, and a mark on what it speaks of.
import { type ComponentChildren, createPortal } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { GuideStep } from "../../api.gen";
import { announce, cx, Icon, IconButton, type IconName, Refusal, url, Waiting } from "../../kit";
import type { AnyMove } from "../../kit/move-types";
import { useSheetFoot } from "../../kit/overlays";
import { type Guided, type Pace, type Shown, useGuide } from "./use-guide";
import "./guide.css";

export type Spots = Partial<Record<NonNullable<GuideStep["spot"]>, string>>;

interface Props {
  game: Guided;
  title: string;
  pace: Pace;
  /** A selector for each part of the screen that a prompt may point at. */
  spots: Spots;
  /** Said while the others move. */
  meanwhile: string;
  /** Where to go when the guide is over. */
  onward: ComponentChildren;
  children(shown: Shown, move: (move: AnyMove) => Promise<boolean>): ComponentChildren;
}

function Tool({ icon, label, onClick }: { icon: IconName; label: string; onClick?: () => void }) {
  return <IconButton icon={icon} label={label} title={label} aria-disabled={!onClick} onClick={onClick} />;
}

function Progress({ step: { chapters, chapter } }: { step: GuideStep }) {
  return (
    <div class="guide-progress">
      <p>
        <span class="caps">{chapters[chapter]}</span>{" "}
        <span class="muted">
          {chapter + 1} of {chapters.length}
        </span>
      </p>
      <div aria-hidden="true">
        {chapters.map((name, index) => (
          <i key={name} class={cx(index <= chapter && "reached")} />
        ))}
      </div>
    </div>
  );
}

/** Keeps a keyboard at the next thing to press, unless it is busy with the guide's own buttons or a field. */
function takeFocus(part?: Element | null) {
  if (document.activeElement?.closest(".guide-bar, textarea")) return;
  const control = part?.closest("button") ?? part?.querySelector<HTMLElement>("button:not([tabindex='-1'])");
  control?.focus({ preventScroll: true });
}

export function Guide({ game, title, pace, spots, meanwhile, onward, children }: Props) {
  const { shown, error, begun, resume, take, back, restart } = useGuide(game, pace);
  const top = useRef<HTMLDivElement>(null);
  const screen = useRef<HTMLDivElement>(null);
  const foot = useSheetFoot();
  const step = shown?.settled ? shown.step : undefined;
  const words = step?.prompt ?? shown?.frame.skipped ?? meanwhile;
  const reached = useRef<GuideStep>(undefined);
  reached.current = step ?? reached.current;

  // Toasts hang from --bar, and must not cover the prompt.
  useLayoutEffect(() => {
    document.documentElement.style.setProperty("--bar", `${top.current?.offsetHeight}px`);
  });
  useEffect(() => {
    if (shown && words !== meanwhile) announce(words);
  }, [words, step]);
  useEffect(() => {
    const selector = step?.spot && spots[step.spot];
    const marked = selector ? [...(screen.current?.querySelectorAll(selector) ?? [])] : [];
    for (const element of marked) element.setAttribute("data-pointed", "");
    marked[0]?.scrollIntoView({ block: "nearest" });
    if (step) takeFocus(step.awaits === "move" ? marked[0] : top.current?.querySelector(".guide-prompt"));
    return () => {
      for (const element of marked) element.removeAttribute("data-pointed");
    };
  }, [step]);

  const said = error ? <Refusal error={error} /> : <p key={words}>{words}</p>;
  return (
    <div class={`guide guide-${game}`} data-awaits={step?.awaits ?? "others"}>
      <div class="guide-top" ref={top}>
        <div class="guide-bar">
          <a class="btn quiet icon" href={url()} aria-label="Leave the guide" title="Leave the guide">
            <Icon name="close" />
          </a>
          <h1>{title}</h1>
          {reached.current && <Progress step={reached.current} />}
          <Tool icon="back" label="Back a step" onClick={begun ? back : undefined} />
          <Tool icon="first" label="Start again" onClick={begun ? restart : undefined} />
        </div>
        {(shown || error) && (
          <section class={cx("guide-prompt", !step && "passing")} aria-label="Your guide">
            {said}
            {step?.awaits === "reading" && (
              <button type="button" class="btn primary" onClick={() => take(null)}>
                Go on
              </button>
            )}
            {!shown && (
              <button type="button" class="btn primary" onClick={resume}>
                Try again
              </button>
            )}
            {step?.awaits === "nothing" && <div class="guide-onward">{onward}</div>}
          </section>
        )}
      </div>
      {foot && step && createPortal(<div class="guide-prompt">{said}</div>, foot)}
      <div class="guide-screen" ref={screen}>
        {shown ? children(shown, take) : !error && <Waiting>Setting the stage…</Waiting>}
      </div>
    </div>
  );
}
