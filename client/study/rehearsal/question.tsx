import { useEffect, useRef, useState } from "preact/hooks";
import type { ChoiceResult, Question } from "../../api.gen";
import { announce, api, cx, HearIt, Icon, Refusal, spokenIn, useTask } from "../../kit";
import { MeaningNote, ModelWritten, PlaceLink } from "../lines";
import { CueMeaning } from "./cue-meaning";
import { Excerpt } from "./excerpt";

interface Props {
  question: Question;
  /** Has a choice judged elsewhere than in rehearsal, where a missed question does not come back. */
  send?(choice: string): Promise<ChoiceResult>;
  onDone(answer?: { right: boolean }): unknown;
}

/** A question with four choices: what comes next, or what it means. */
export function QuestionCard({ question, send, onDone }: Props) {
  const { kind, line, tries, excerpt, choices, speaker_name, cue_meaning } = question;
  const task = useTask();
  const [result, setResult] = useState<ChoiceResult & { choice: string }>();
  const leaf = useRef<HTMLElement>(null);
  const answers = useRef<HTMLFieldSetElement>(null);
  const onward = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    leaf.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useEffect(() => onward.current?.focus(), [result]);

  const choose = (choice: string) =>
    task.run(async () => {
      const body = { kind, line, tries, choice };
      const judged = await (send?.(choice) ?? api.post("/api/rehearsal/answers", { body })).catch((error) => {
        // Another tab has answered it.
        if (error.status !== 409) throw error;
      });
      if (!judged) return onDone();
      announce(judged.right ? "Right." : `Not that one. It is: ${judged.answer}`);
      setResult({ ...judged, choice });
    });
  const goesOn = excerpt.at(-1)?.speaker_name === speaker_name;
  const marked = excerpt.flatMap(({ lines }) => lines.flatMap(({ asked }) => asked || [])).join(" ");
  const ask =
    kind === "meaning"
      ? `What does “${marked}” mean here?`
      : goesOn
        ? "What comes next?"
        : `Next, from ${speaker_name}:`;
  const shown = result ? choices.filter((one) => one === result.answer || one === result.choice) : choices;

  return (
    <div class="side-by-side">
      <section
        ref={leaf}
        class={cx("lesson framed asked", result?.right && "perfect")}
        tabIndex={-1}
        aria-label={ask}
      >
        <Excerpt speeches={excerpt} />
        {cue_meaning && !result && <CueMeaning meaning={cue_meaning} />}
        {result ? (
          <PlaceLink place={result.place} />
        ) : (
          <HearIt what={() => [leaf, answers].flatMap(({ current }) => spokenIn(current))}>
            Hear the question
          </HearIt>
        )}
      </section>
      <div class="card-reply">
        <fieldset ref={answers} class={cx("answers", kind === "meaning" && "few-words")} disabled={!!result}>
          <legend data-say={ask}>{ask}</legend>
          {shown.map((choice) => (
            <button
              key={choice}
              type="button"
              class={cx("btn", result && (choice === result.answer ? "right" : "wrong"))}
              data-say={choice}
              onClick={() => choose(choice)}
            >
              {result && <Icon name={choice === result.answer ? "check" : "close"} />}
              {result && <span class="sr-only">{choice === result.answer ? "Right:" : "Wrong:"}</span>}
              {kind === "meaning" ? (
                <span class="in-plain">{choice}</span>
              ) : (
                <span translate={false}>{choice}</span>
              )}
            </button>
          ))}
        </fieldset>
        {result && (
          <>
            <p class={cx("outcome judged", result.right && "perfect")}>
              {result.right ? "Right." : `Not that one.${send ? "" : " It will come round again."}`}
            </p>
            <button ref={onward} type="button" class="btn primary big" onClick={() => onDone(result)}>
              Go on
            </button>
            <MeaningNote meaning={result.meaning} />
          </>
        )}
        {kind === "meaning" && !result && <ModelWritten />}
        <Refusal error={task.error} />
      </div>
    </div>
  );
}
